//! Restoring, which a solve needs after a kill.

use super::Job;
use crate::restore::{Need, restore};
use merels_tables::pool::Pool;
use merels_tables::simd::Cpu;
use merels_tables::{Metric, Store, TableSet, encode_values};

#[test]
fn restoring_a_table_gives_the_census_that_its_solve_took() {
    for name in [
        "five men with flying (Lasker morris, men in mills are never taken, 8-ply rule)",
        "six men without flying",
    ] {
        for metric in [Metric::ToEnd, Metric::ToCapture] {
            let set = TableSet {
                rules: name.parse().unwrap(),
                metric,
            };
            let job = Job::new(set.rules, metric).up_to(4);
            let store = Store::new(None, 0);
            for file in job.solve_in_memory().unwrap() {
                store.add(Box::new(file)).unwrap();
            }
            let memory = Pool::new(0);
            for id in set.stored() {
                let Ok(table) = store.table(id) else {
                    continue;
                };
                let restored = restore(Cpu::best(), &memory, &store, id, Need::Depths).unwrap();
                let again = encode_values(Cpu::best(), id, &restored);
                assert_eq!(&again.census, table.census(), "{id:?}");
            }
        }
    }
}
