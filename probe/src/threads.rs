//! One prober's searches on several threads.

use crate::Prober;
use merels_rules::Move;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Each thread has a memo of its own, so more of them would mostly repeat each other's searches.
const MOST_THREADS: usize = 8;

impl Prober<'_> {
    /// Has `ask` put its questions about each of `moves` on so many `threads`, and remembers what they find.
    ///
    /// The same questions then take this prober next to no time. It still answers them itself, so no answer depends
    /// on the threads, or on whether any could be started.
    #[doc(hidden)]
    pub fn rehearse(&mut self, moves: &[Move], threads: usize, ask: impl Fn(&mut Prober, Move) + Sync) {
        let (tables, metric, next) = (self.search.tables.clone(), self.metric(), AtomicUsize::new(0));
        let work = |prober: &mut Prober| {
            while let Some(&legal) = moves.get(next.fetch_add(1, Relaxed)) {
                ask(prober, legal);
            }
        };
        let help = || {
            let mut helper = tables.prober(metric);
            work(&mut helper);
            helper.search.memo
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..threads.min(moves.len()).min(MOST_THREADS)).map_while(start).collect();
            work(self);
            for helper in helpers {
                self.search.memo.absorb(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
    }
}
