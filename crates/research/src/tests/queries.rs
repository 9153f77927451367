use super::{FOUR_MEN, LASKER_WITH_CLOCK, Solved};
use crate::images;
use crate::query::{Class, Conditions, Filter, Query, QueryError, Source};
use merels_probe::{Material, Metric, Outcome, Points, Rules, TableSet, Tablebase, Value};
use merels_solver::Job;
use merels_tables::{Men, Store};
use std::collections::HashSet;

impl Solved {
    fn query(&self, material: Material, conditions: Conditions) -> Result<Query<'_>, QueryError> {
        let set = self.set;
        let job = Job::new(self.set.rules, self.set.metric);
        Query::new(
            Source {
                set,
                job,
                store: &self.store,
                tables: &self.tables,
            },
            material,
            conditions,
        )
    }
}

fn listed(query: &Query) -> Vec<Class> {
    query.matches().flat_map(Result::unwrap).collect()
}

/// All that a query can ask about a class.
struct Facts {
    men: Men,
    value: Value,
    mills: [usize; 2],
    pass: Outcome,
    keeping: usize,
}

fn facts(Solved { set, tables, .. }: &Solved, material: Material, men: Men) -> Facts {
    let twin = Material {
        board: [material.board[1], material.board[0]],
        hand: [material.hand[1], material.hand[0]],
    };
    let position = material.position(set.rules, men).unwrap();
    let value = tables.value(&position, set.metric).unwrap();
    let moves = tables.moves(&position, set.metric).unwrap();
    let mills = |men: Points| {
        position
            .board()
            .mill_lines()
            .filter(|&line| line & men == line)
            .count()
    };
    let passed = twin.position(set.rules, men.swapped()).unwrap();
    Facts {
        men,
        value,
        mills: [men.mover, men.waiter].map(mills),
        pass: !tables.value(&passed, set.metric).unwrap().outcome(),
        keeping: moves
            .iter()
            .filter(|ranked| ranked.value.outcome() == value.outcome())
            .count(),
    }
}

#[test]
fn each_condition_finds_what_a_prober_does() {
    let placing = Material {
        board: [3, 3],
        hand: [1, 1],
    };
    let mixed = Material {
        board: [4, 3],
        hand: [0, 1],
    };
    for (solved, material) in [
        (&*FOUR_MEN, Material::movement(4, 4)),
        (&*FOUR_MEN, placing),
        (&*LASKER_WITH_CLOCK, mixed),
    ] {
        let rules = solved.set.rules;
        let classes = listed(&solved.query(material, Conditions::default()).unwrap());
        let all: Vec<Facts> = classes
            .iter()
            .map(|class| facts(solved, material, class.men))
            .collect();
        assert!(
            classes
                .iter()
                .zip(&all)
                .all(|(class, facts)| class.value == facts.value)
        );
        let check = |conditions: Conditions, holds: &dyn Fn(&Facts) -> bool| {
            let found = listed(&solved.query(material, conditions.clone()).unwrap());
            let wanted: HashSet<Men> = all
                .iter()
                .filter(|facts| holds(facts))
                .map(|facts| facts.men)
                .collect();
            assert!(
                !wanted.is_empty() && found.len() == wanted.len(),
                "{rules}, {material}: {conditions:?}"
            );
            assert!(
                found.iter().all(|class| wanted.contains(&class.men)),
                "{rules}, {material}: {conditions:?}"
            );
        };
        let of = |outcome| Conditions {
            value: Filter {
                outcome: Some(outcome),
                plies: None,
            },
            ..Default::default()
        };
        for outcome in [Outcome::Win, Outcome::Draw, Outcome::Loss] {
            let has = |facts: &Facts| facts.value.outcome() == outcome;
            check(of(outcome), &has);
            check(
                Conditions {
                    keeping: Some(2..=10),
                    ..of(outcome)
                },
                &|facts| has(facts) && (2..=10).contains(&facts.keeping),
            );
            check(
                Conditions {
                    pass: Some(outcome),
                    ..Default::default()
                },
                &|facts| facts.pass == outcome,
            );
        }
        check(
            Conditions {
                mills: [Some(0..=0), Some(1..=2)],
                ..Default::default()
            },
            &|facts| facts.mills == [0, 1],
        );
        // So few positions have the greatest depth that the query probes their neighbours.
        let rare = all.iter().max_by_key(|facts| facts.value.depth()).unwrap();
        let plies = rare
            .value
            .depth()
            .map(|depth| depth.plies()..=depth.plies());
        let value = Filter {
            outcome: Some(rare.value.outcome()),
            plies,
        };
        let like = Conditions {
            value,
            keeping: Some(rare.keeping..=rare.keeping),
            pass: Some(rare.pass),
            ..Default::default()
        };
        check(like, &|facts| {
            (facts.value, facts.keeping, facts.pass) == (rare.value, rare.keeping, rare.pass)
        });
    }
}

#[test]
fn the_classes_hold_each_position_once() {
    let solved = &*FOUR_MEN;
    for id in solved
        .set
        .stored()
        .filter(|id| id.material.men().iter().sum::<usize>() <= 6)
    {
        let query = solved.query(id.material, Conditions::default()).unwrap();
        let mut positions = HashSet::new();
        for class in listed(&query) {
            let images = images(id.set.rules.board(), class.men);
            assert_eq!(images.len(), usize::from(class.size));
            assert!(images.into_iter().all(|men| positions.insert(men)));
        }
        let census = solved.store.table(id).unwrap().census();
        let tally = query.count(&|_| ()).unwrap();
        assert_eq!(
            tally.positions,
            [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| census.count(outcome))
        );
        assert_eq!(tally.positions.iter().sum::<u64>(), positions.len() as u64);
    }
}

#[test]
fn three_against_three_has_the_classes_of_burnsides_lemma() {
    let set = TableSet {
        rules: Rules::NINE,
        metric: Metric::ToEnd,
    };
    let job = Job::new(Rules::NINE, Metric::ToEnd);
    let store = Store::new(None, 0);
    store
        .add(Box::new(job.up_to(3).solve_in_memory().unwrap().remove(0)))
        .unwrap();
    let source = Source {
        set,
        job,
        store: &store,
        tables: &Tablebase::open("no tables"),
    };
    let tally = Query::new(source, Material::movement(3, 3), Conditions::default())
        .unwrap()
        .count(&|_| ())
        .unwrap();
    assert_eq!(
        [tally.classes, tally.positions].map(|counts| counts.iter().sum::<u64>()),
        [169_626, 2_691_920]
    );
    let searched = Material {
        board: [5, 5],
        hand: [4, 4],
    };
    assert!(matches!(
        Query::new(source, searched, Conditions::default()),
        Err(QueryError::NotStored(_))
    ));
}
