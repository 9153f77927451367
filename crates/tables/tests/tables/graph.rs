use merels_rules::{Board, Hands, RuleOptions, Rules};
use merels_tables::graph::Graph;
use merels_tables::{Material, Metric, TableSet};
use std::collections::BTreeSet;

fn games() -> Vec<Rules> {
    let boards = [
        (Board::Six, false),
        (Board::Nine, false),
        (Board::Nine, true),
    ];
    let mut games = Vec::new();
    for white in [3, 4, 6, 8, 9, 12] {
        for black in [3, 5, 8, 9, 12] {
            for (board, lasker) in boards {
                let mut options = RuleOptions::from(Rules::usual(board));
                options.men = Hands::new(white, black).ok();
                options.lasker = Some(lasker);
                if let Ok(rules) = options.resolve(None) {
                    games.push(rules);
                }
            }
        }
    }
    games
}

#[test]
fn every_table_is_in_one_unit_that_follows_all_it_needs() {
    for rules in games() {
        let graph = Graph::new(rules);
        let mut done = BTreeSet::new();
        for first in graph.units() {
            assert!(
                graph.inputs(first).iter().all(|input| done.contains(input)),
                "{rules}: {first}"
            );
            assert!(
                graph
                    .unit(first)
                    .into_iter()
                    .all(|member| done.insert(member)),
                "{rules}: {first}"
            );
        }
        assert!(
            done.contains(&graph.start()) && done == graph.materials().collect(),
            "{rules}"
        );
    }
}

#[test]
fn the_usual_games_store_the_plies_of_the_format() {
    for (board, tables, later) in [
        (Board::Six, 86, &[10, 11][..]),
        (Board::Nine, 117, &[13]),
        (Board::Twelve, 231, &[13, 18]),
    ] {
        let graph = Graph::new(Rules::usual(board));
        let stored: Vec<Material> = graph
            .materials()
            .filter(|&material| graph.is_stored(material))
            .collect();
        let plies: BTreeSet<usize> = stored
            .iter()
            .filter(|m| m.is_placement())
            .map(|&m| graph.ply(m))
            .collect();
        assert_eq!(
            (stored.len(), plies),
            (tables, (0..=9).chain(later.iter().copied()).collect())
        );
    }
}

#[test]
fn games_share_a_table_unless_an_option_bears_on_it() {
    let path = |rules: &str, metric, board, hand| {
        let set = TableSet {
            rules: rules.parse().unwrap(),
            metric,
        };
        set.table(Material { board, hand })
            .path()
            .display()
            .to_string()
            .replace('\\', "/")
    };
    let lasker = "ten men with flying (Lasker morris, 40-ply rule)";
    assert_eq!(
        path(lasker, Metric::ToEnd, [10, 4], [0, 0]),
        "nine/10v4.merels"
    );
    assert_eq!(
        path(lasker, Metric::ToEnd, [5, 4], [0, 2]),
        "nine-lasker/5+0v4+2.merels"
    );
    assert_eq!(
        path(lasker, Metric::ToCapture, [5, 4], [0, 0]),
        "nine-40ply-clock/5v4.merels"
    );
    let full = "eight men without flying (on the six-men board, a full board loses)";
    assert_eq!(
        path(full, Metric::ToEnd, [7, 7], [1, 1]),
        "six-full/7+1v7+1.merels"
    );
    assert_eq!(
        path(full, Metric::ToEnd, [6, 7], [1, 1]),
        "six/6+1v7+1.merels"
    );
    let never = "nine men against eight without flying (men in mills are never taken)";
    assert_eq!(
        path(never, Metric::ToEnd, [3, 3], [0, 0]),
        "nine-no-flying-never/3v3.merels"
    );
}
