//! Gives the result of a position, a best move, and the result of every move, from a folder of
//! tables.
//!
//! ```sh
//! cargo run -p merels-probe --example moves -- probe/data ".BB/.W./.WW/....../.../.../B.. b 0 0"
//! ```

use merels_probe::{Game, Position, Tablebase};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, position] = arguments.as_slice() else {
        return Err("give a folder of tables and a position".into());
    };
    let tables = Tablebase::open(folder);
    let position: Position = position.parse()?;

    match tables.result(&position) {
        Ok(value) => println!("result: {value}"),
        Err(error) if error.is_missing() => {
            println!("unknown: {error}");
            return Ok(());
        }
        Err(damage) => return Err(damage.into()),
    }
    if let Some(best) = tables.best_move(position)? {
        println!("best move: {best}");
    }
    for judged in tables.judgement(&Game::new(position))?.moves {
        println!("{:10}{}", judged.play, judged.verdict);
    }
    Ok(())
}
