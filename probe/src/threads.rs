//! One prober's searches on several threads.

use crate::Prober;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{iter::repeat_with, thread};

/// Each thread has a memo of its own, so more of them would mostly repeat each other's searches.
const MOST_THREADS: usize = 8;

impl Prober<'_> {
    /// Has `ask` put so many `questions`, by their number and in turn, on so many `threads`. Remembers what they find.
    ///
    /// The same questions then take this prober next to no time. It still answers them itself, so no answer depends
    /// on the threads, or on whether any could be started. Each new thread calls `begin` first.
    #[doc(hidden)]
    pub fn rehearse(
        &mut self,
        questions: usize,
        threads: usize,
        begin: impl Fn() + Sync,
        ask: impl Fn(&mut Prober, usize) + Sync,
    ) {
        let tables = self.search.tables.clone();
        let metric = self.metric();
        let next = AtomicUsize::new(0);
        let work = |prober: &mut Prober| {
            repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&nth| nth < questions)
                .for_each(|nth| ask(prober, nth));
        };
        let help = || {
            begin();
            let mut helper = tables.prober(metric);
            work(&mut helper);
            helper.search.memo
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..threads.min(questions).min(MOST_THREADS))
                .map_while(start)
                .collect();
            // One that has been put on this core cannot leave it before it has run.
            thread::yield_now();
            work(self);
            for helper in helpers {
                self.search.memo.absorb(
                    helper
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
        });
    }
}
