//! Plays out three men against three, from a table inside the program.
//!
//! ```sh
//! cargo run -p merels-probe --example embedded
//! ```

use merels_probe::{Game, Position, Tablebase};

/// Made by `merels solve --up-to 3`.
static THREE_AGAINST_THREE: &[u8] = include_bytes!("../data/nine/3v3.merels");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = Tablebase::from_bytes([THREE_AGAINST_THREE])?;
    let position: Position = ".B./.../.../W....W/.../.../WBB b 0 0".parse()?;
    println!("{position}: {}", tables.result(&position)?);

    let mut game = Game::new(position);
    while let Some(best) = tables.best_move(&game)? {
        println!("{} plays {best}", game.position().turn());
        game.play(best)?;
    }
    Ok(())
}
