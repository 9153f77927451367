//! Finds the result after each move on a thread of its own, with one shared cache of 1 MiB.
//!
//! ```sh
//! cargo run -p merels-probe --example threads
//! ```

use merels_probe::{Position, Tablebase};
use std::thread;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = &Tablebase::open(FOLDER).with_cache_limit(1 << 20);
    let position: Position = ".BB/.W./.WW/....../.../.../B.. b 0 0".parse()?;
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for &legal in position.moves().iter() {
            let thread = scope.spawn(move || tables.result(&position.after(legal)));
            threads.push((legal, thread));
        }
        for (legal, thread) in threads {
            let value = thread.join().expect("probing does not panic")?;
            println!("after {legal}, White has a {value}");
        }
        Ok(())
    })
}
