//! Values the positions after each move on a thread of its own, with one shared cache of 1 MiB.
//!
//! ```sh
//! cargo run -p merels-probe --example threads
//! ```

use merels_probe::{Metric, Position, Rules, Tablebase};
use std::thread;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables =
        &Tablebase::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).with_cache_limit(1 << 20);
    let position = &Position::parse(".BB/.W./.WW/....../.../.../B.. b 0 0", Rules::NINE)?;
    thread::scope(|scope| {
        let ask = |&legal| {
            (
                legal,
                scope.spawn(move || tables.value(&position.after(legal), Metric::ToEnd)),
            )
        };
        let threads: Vec<_> = position.moves().iter().map(ask).collect();
        for (legal, thread) in threads {
            let value = thread.join().expect("probing does not panic")?;
            println!(
                "after {}, White has a {value}",
                legal.text(position.board())
            );
        }
        Ok(())
    })
}
