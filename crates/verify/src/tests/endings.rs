//! Faults in when a game ends. The tables are then consistent with each other, and only the rules
//! can tell.

use super::wrong_entry;
use crate::children::{Children, Moves, Stray};
use crate::{Effort, verify};
use merels_rules::{Position, Rules};
use merels_solver::Job;
use merels_tables::{Grid, Material, Metric, Score, Store, TableSet, Value, encode};
use std::fs;

fn draws(material: Material) -> Grid {
    let mut grid = Grid::new(Rules::SIX.board(), material.men()).unwrap();
    grid.parts().1.fill(Score::DRAW.0);
    grid
}

#[test]
fn a_capture_that_is_taken_for_the_end_too_early() {
    let set = TableSet {
        rules: Rules::SIX,
        metric: Metric::ToEnd,
    };
    let twin = draws(Material::movement(4, 4));
    let smaller = draws(Material::movement(3, 4));
    let position = Position::parse("WW./W../...W/B.B/B.B w 0 0", Rules::SIX).unwrap();
    let best = |after_capture: Option<&Grid>| {
        let at_hand = |table| {
            if table == Material::of(&position) {
                Some(&twin)
            } else {
                after_capture
            }
        };
        Children::new(set, Material::of(&position), at_hand).best(&position, Moves::All)
    };
    assert_eq!(best(Some(&smaller)), Ok(Score::DRAW));
    // Black has three men left, so the game goes on: neither no table will do, nor one of other
    // men.
    assert_eq!([best(None), best(Some(&twin))], [Err(Stray), Err(Stray)]);
}

#[test]
fn a_full_board_that_is_taken_for_a_draw_where_it_loses() {
    let [drawn, lost] = ["", ", a full board loses"].map(|rule| {
        let name = format!("four men against twelve without flying (on the six-men board{rule})");
        TableSet {
            rules: name.parse().unwrap(),
            metric: Metric::ToEnd,
        }
    });
    let folder = tempfile::tempdir().unwrap();
    Job::new(drawn.rules, drawn.metric)
        .prepare(folder.path())
        .unwrap()
        .unwrap()
        .run(&())
        .unwrap();
    // Each table of the one game is passed off as that of the other, under valid checksums.
    let store = Store::new(Some(folder.path().into()), 0);
    fs::create_dir(folder.path().join(lost.name())).unwrap();
    for id in lost
        .stored()
        .filter(|id| !folder.path().join(id.path()).exists())
    {
        let mut grid = draws(id.material);
        store
            .decode_into(drawn.table(id.material), &mut grid, |_, stored| stored)
            .unwrap();
        fs::write(folder.path().join(id.path()), encode(id, &grid).concat()).unwrap();
    }
    let (position, stored, expected) =
        wrong_entry(verify(folder.path(), lost, Effort::Full, &|_| {}));
    assert_eq!(
        (position.empty().len(), stored, expected.to_string()),
        (1, Value::Draw, "win in 1 ply".into())
    );
}
