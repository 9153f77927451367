use crate::{images, men_on};
use merels_rules::{Point, Rules};
use merels_tables::simd::Cpu;
use merels_tables::{
    Depth, Fault, Grid, Material, Men, Metric, Outcome, Score, Store, Table, TableId, TableSet,
};
use merels_tables::{encode, encode_values, values::Values};

/// A table of scores that follow no game: mostly draws, some common scores, and every rare one.
fn noise(rules: Rules, material: Material) -> (TableId, Grid, Vec<u8>) {
    let id = TableSet {
        rules,
        metric: Metric::ToEnd,
    }
    .table(material);
    let mut grid = Grid::new(rules.board(), material.men()).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    grid.parts().1.fill(Score::DRAW.0);
    for slot in (0..grid.bytes().len()).filter(|slot| slot / 5000 % 3 == 0) {
        let score = Score(if random.u8(..50) == 0 {
            random.u8(..)
        } else {
            [3, 128, 250, 251][random.usize(..4)]
        });
        if score.is_valid()
            && let Some(men) = grid.index().men_in(slot)
        {
            grid.set(men, score);
        }
    }
    let file = encode(id, &grid).concat();
    (id, grid, file)
}

fn cases() -> [(Rules, Material); 4] {
    [
        (Rules::SIX, Material::movement(6, 5)),
        (
            Rules::NINE,
            Material {
                board: [0, 1],
                hand: [9, 8],
            },
        ),
        // Large enough to learn an order of rings.
        (Rules::NINE, Material::movement(4, 4)),
        (
            Rules::TWELVE,
            Material {
                board: [3, 3],
                hand: [9, 9],
            },
        ),
    ]
}

#[test]
fn a_look_up_and_a_whole_decode_both_give_what_was_written() {
    for (rules, material) in cases() {
        let (id, grid, file) = noise(rules, material);
        let kept = |score: u8| {
            if material.is_placement() {
                score
            } else {
                score.max(Score::DRAW.0)
            }
        };
        let store = Store::new(None, 1 << 16);
        let mut decoded = Grid::new(rules.board(), material.men()).unwrap();
        assert_eq!(store.add(Box::new(file)).unwrap(), id);
        store
            .decode_into(id, &mut decoded, |_, stored| stored)
            .unwrap();
        assert!(
            decoded
                .bytes()
                .iter()
                .copied()
                .eq(grid.bytes().iter().copied().map(kept)),
            "{material}"
        );

        let mut points = rules.board().points().collect::<Vec<Point>>();
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..2000 {
            random.shuffle(&mut points);
            let men = men_on(&points, material.men());
            for image in images(rules.board(), men) {
                assert_eq!(
                    store.stored_value(id, image).unwrap(),
                    Score(kept(grid.get(men).0)).value(id.set.metric),
                    "{material}: {image:?}"
                );
            }
        }
    }
}

#[test]
fn depths_beyond_a_score_come_back_by_look_up_and_whole() {
    let (id, grid, shallow) = noise(
        Rules::SIX,
        Material {
            board: [3, 4],
            hand: [1, 0],
        },
    );
    let mut values = Values::from(grid);
    let mut slots = Vec::new();
    let all = (0..values.bytes().len())
        .step_by(97)
        .filter_map(|slot| values.index().men_in(slot));
    let deep: Vec<Men> = all.collect();
    for (&men, plies) in deep
        .iter()
        .zip([251, 252, 341, 1000, 1999, 2000].into_iter().cycle())
    {
        values
            .index()
            .for_each_copy(men, |slot| slots.push((slot as u32, Depth::new(plies))));
    }
    values.settle(slots);
    let file = encode_values(Cpu::best(), id, &values).parts.concat();
    assert_eq!(
        [shallow[8], file[8]],
        [1, 3],
        "only a deep table needs the newer version"
    );

    let store = Store::new(None, 0);
    let mut decoded = Values::from(Grid::new(Rules::SIX.board(), [3, 4]).unwrap());
    store.add(Box::new(file)).unwrap();
    for &men in &deep {
        assert_eq!(
            store.stored_value(id, men).unwrap(),
            values.value(men, Metric::ToEnd)
        );
    }
    store
        .decode_values(id, &mut decoded, |_, stored| stored)
        .unwrap();
    assert!(decoded.bytes() == values.bytes() && decoded.deep() == values.deep());
    let longest = [Outcome::Win, Outcome::Loss]
        .map(|outcome| store.table(id).unwrap().census().longest(outcome));
    assert_eq!(longest, [1999, 2000].map(|plies| Some(Depth::new(plies))));
}

#[test]
fn the_census_counts_every_position_once() {
    let (_, grid, file) = noise(Rules::SIX, Material::movement(3, 3));
    let sets: Vec<_> = (0..1 << 16)
        .filter_map(merels_rules::Points::from_bits)
        .filter(|men| men.len() == 3)
        .collect();
    let mut counts = [0; 3];
    for &mover in &sets {
        for &waiter in &sets {
            if (mover & waiter).is_empty() {
                let value = grid.get(Men { mover, waiter }).value(Metric::ToEnd);
                counts[value.outcome() as usize] += 1;
            }
        }
    }
    let table = Table::new(Box::new(file)).unwrap();
    assert_eq!(
        [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| table.census().count(outcome)),
        counts
    );
}

#[test]
fn every_flipped_byte_and_every_cut_is_noticed() {
    let (_, _, file) = noise(Rules::SIX, Material::movement(3, 3));
    let read = |bytes: Vec<u8>| Table::new(Box::new(bytes)).and_then(|table| table.check());
    assert!(read(file.clone()).is_ok());
    for at in 0..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(matches!(read(flipped), Err(Fault::Damaged(_))), "byte {at}");
        assert!(
            matches!(read(file[..at].to_vec()), Err(Fault::Damaged(_))),
            "{at} bytes"
        );
    }
}

#[test]
fn a_variant_is_named_in_its_file_and_serves_no_other_rules() {
    let never: Rules = "five men without flying (men in mills are never taken)"
        .parse()
        .unwrap();
    let (id, _, file) = noise(never, Material::movement(3, 3));
    let store = Store::new(None, 0);
    store.add(Box::new(file)).unwrap();
    let under = |rules: Rules| {
        store
            .table(TableSet { rules, ..id.set }.table(id.material))
            .is_ok()
    };
    assert!(
        under(never)
            && under(
                "six men without flying (Lasker morris, men in mills are never taken)"
                    .parse()
                    .unwrap()
            )
    );
    assert!(!under(Rules::SIX));
}

#[test]
fn a_file_that_is_cut_while_open_is_an_error_until_it_is_back() {
    let (id, grid, file) = noise(Rules::SIX, Material::movement(6, 5));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(id.path());
    let store = Store::new(Some(folder.path().into()), 0);
    let men = men_on(&Rules::SIX.board().points().collect::<Vec<Point>>(), [6, 5]);
    let expected = grid.get(men).max(Score::DRAW);
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    assert!(store.stored_value(id, men).unwrap_err().is_missing());
    for _ in 0..2 {
        // A new file in the old one's place, as `solve` leaves it.
        std::fs::write(path.with_extension("new"), &file).unwrap();
        std::fs::rename(path.with_extension("new"), &path).unwrap();
        assert_eq!(
            store.stored_value(id, men).unwrap(),
            expected.value(id.set.metric)
        );
        // The same file made empty, as `cp` begins.
        std::fs::write(&path, []).unwrap();
        assert!(
            store
                .stored_value(id, men)
                .unwrap_err()
                .to_string()
                .contains("6v5.merels is damaged")
        );
    }
}
