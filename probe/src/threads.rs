//! One prober's searches on several threads.

use crate::prober::Prober;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// An analysis has too few searches for more.
const MOST_THREADS: usize = 8;

impl Prober<'_> {
    /// Searches ahead on several threads, so that this prober can then answer from memory.
    ///
    /// `ask` is called once with each number below `questions`, and a prober to put that question
    /// to. The calls are shared among at most `threads` threads, this one included. Each new thread
    /// calls `begin` first.
    ///
    /// This prober remembers what all of them find, so the same questions then take it next to no
    /// time. It still answers them itself: no answer depends on the threads, or on whether any
    /// could be started.
    ///
    /// ```
    /// use merels_probe::{Metric, Position, Prober, Tablebase};
    ///
    /// let tables = Tablebase::open("data");
    /// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
    /// let moves = position.moves();
    /// let ask = |prober: &mut Prober, nth: usize| {
    ///     let _ = prober.value_of_move(&position, moves[nth]); // an error will come again below
    /// };
    /// let mut prober = tables.prober(Metric::ToEnd);
    /// prober.rehearse(moves.len(), 2, || {}, ask);
    /// assert_eq!(prober.moves(&position)?[0].value.to_string(), "win in 1 ply");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rehearse(
        &mut self,
        questions: usize,
        threads: usize,
        begin: impl Fn() + Sync,
        ask: impl Fn(&mut Prober, usize) + Sync,
    ) {
        let tables = self.search.tables.clone();
        let metric = self.metric();
        let threads = threads.min(questions).min(MOST_THREADS);
        let next_question = AtomicUsize::new(0);
        let work = |prober: &mut Prober| {
            loop {
                let nth = next_question.fetch_add(1, Relaxed);
                if nth >= questions {
                    break;
                }
                ask(prober, nth);
            }
        };
        let help = |memo| {
            begin();
            let mut helper = tables.prober(metric);
            helper.search.memo = memo;
            work(&mut helper);
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                let memo = self.search.memo.share();
                let helper = thread::Builder::new().spawn_scoped(scope, || help(memo));
                if helper.is_err() {
                    break;
                }
            }
            // A new thread may start on this core, and cannot move to another until it has run
            // once. So let it run.
            thread::yield_now();
            work(self);
        });
        self.search.memo.catch_up();
    }
}
