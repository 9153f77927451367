//! Ranks the moves of a position, from a folder of tables.
//!
//! ```sh
//! cargo run -p merels-probe --example moves -- probe/data ".BB/.W./.WW/....../.../.../B.. b 0 0"
//! ```

use merels_probe::{Metric, Position, Tablebase};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, position] = arguments.as_slice() else {
        return Err("give a folder of tables and a position".into());
    };
    let position: Position = position.parse()?;
    match Tablebase::open(folder)
        .judge(Metric::ToEnd)
        .ranked_moves(&position)
    {
        Ok(moves) => moves
            .iter()
            .for_each(|ranked| println!("{:10}{}", ranked.play, ranked.value)),
        Err(error) if error.is_missing() => println!("unknown: {error}"),
        Err(damage) => return Err(damage.into()),
    }
    Ok(())
}
