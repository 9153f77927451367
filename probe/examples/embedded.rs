//! Plays out three men against three, from a table inside the program.
//!
//! ```sh
//! cargo run -p merels-probe --example embedded
//! ```

use merels_probe::{Metric, Position, Rules, Tablebase};

/// Made by `merels solve --up-to 3`.
static THREE_AGAINST_THREE: &[u8] = include_bytes!("../data/nine/3v3.merels");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = Tablebase::from_bytes([THREE_AGAINST_THREE])?;
    let mut prober = tables.prober(Metric::ToEnd);
    let mut position = Position::parse("W../.W./B../W..B../.../.../..B w 0 0", Rules::NINE)?;
    println!("{position}: {}", prober.value(&position)?);
    for best in prober.line(&position)? {
        println!("{} plays {}", position.turn(), best.text(position.board()));
        position = position.after(best);
    }
    Ok(())
}
