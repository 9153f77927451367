use merels_rules::{Colour, Ending, Game, MoveError, Position, Rules};

fn game(rules: Rules, start: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::parse(start, rules).unwrap());
    game.play_list(moves).unwrap();
    game
}

#[test]
fn the_first_position_counts_toward_a_repetition_and_undo_takes_it_back() {
    let round = "a7-d7 a1-d1 d7-a7 d1-a1 ";
    let mut game = game(
        Rules::NINE,
        "W../W.W/W../....../B../B.B/B.. w 0 0",
        &round.repeat(2),
    );
    assert_eq!(game.ending(), Some(Ending::Repetition));
    assert_eq!(
        game.play_list("a7-d7").unwrap_err().cause,
        MoveError::GameOver(Ending::Repetition)
    );
    assert!(game.undo().is_some());
    assert_eq!(
        (game.ending(), game.moves().len(), game.position().clock()),
        (None, 7, 7)
    );
}

#[test]
fn the_hundredth_ply_draws_unless_it_captures_or_blockades() {
    let start = "W.W/.W./W../....../B../B.B/B.. w 0 0 99";
    assert_eq!(
        game(Rules::NINE, start, "a7-a4").ending(),
        Some(Ending::Clock)
    );
    let captured = game(Rules::NINE, start, "d6-d7xa1");
    assert_eq!((captured.ending(), captured.position().clock()), (None, 0));
    let penned = game(
        Rules::new(Rules::NINE.board(), false),
        "BBB/W../.../W....W/.../.../... w 0 0 99",
        "b6-d6",
    );
    assert_eq!(
        penned.ending(),
        Some(Ending::Blockade {
            loser: Colour::Black
        })
    );
}

#[test]
fn a_full_board_is_a_draw() {
    let full = game(Rules::TWELVE, "WBW/BWB/WBW/BWBWBW/BWB/WBW/BWB w 0 0", "");
    assert_eq!(full.ending(), Some(Ending::FullBoard));
}
