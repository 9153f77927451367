//! Finished tables that wait for their readers: in memory while there is room, and in scratch files
//! beyond that.
//!
//! The order of the tasks is known, so the table that makes way is always the one that is needed
//! latest.

use super::folder::Folder;
use super::task::{Task, has_bans};
use crate::error::SolveError;
use crate::grids::{Memory, Parked};
use crate::solved::Solved;
use merels_tables::pool::Pool;
use merels_tables::simd::Cpu;
use merels_tables::{TableId, values::Values};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A table that later tasks will read.
#[derive(Default)]
struct Waiting {
    /// The places of the tasks that have yet to read it.
    readers: BTreeSet<usize>,
    /// `None` before it is finished, and while it is in a scratch file.
    solved: Option<Arc<Solved>>,
}

pub struct Depot<'a> {
    cpu: Cpu,
    pool: Pool,
    /// Where scratch files go. Without a folder, every table stays in memory.
    folder: Option<&'a Folder>,
    tables: Mutex<BTreeMap<TableId, Waiting>>,
}

impl<'a> Depot<'a> {
    /// The depot for `tasks`, whose grids may take so many `bytes`. An input that none of the tasks
    /// makes must be in a scratch file already.
    pub fn new(cpu: Cpu, tasks: &[Task], bytes: usize, folder: Option<&'a Folder>) -> Self {
        let mut tables = BTreeMap::<TableId, Waiting>::new();
        for (nth, task) in tasks.iter().enumerate() {
            for input in task.read() {
                tables.entry(input).or_default().readers.insert(nth);
            }
        }
        Self {
            cpu,
            pool: Pool::new(bytes),
            folder,
            tables: Mutex::new(tables),
        }
    }

    fn tables(&self) -> MutexGuard<'_, BTreeMap<TableId, Waiting>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The bytes of the tables that wait in memory.
    pub fn bytes(&self) -> usize {
        self.tables()
            .values()
            .filter_map(|table| table.solved.as_ref())
            .map(|solved| solved.bytes())
            .sum()
    }

    /// Gives the pages of grids that are not in use back to the system.
    pub fn give_up_spares(&self) {
        self.pool.give_up_spares();
    }

    /// Takes a finished table. Says whether any task will read it.
    pub fn put(&self, id: TableId, solved: Solved) -> Result<bool, SolveError> {
        if !self.tables().contains_key(&id) {
            return Ok(false);
        }
        if let Some(folder) = self.folder
            && has_bans(id)
        {
            folder.keep(self.cpu, id, &solved)?;
        }
        self.tables().entry(id).or_default().solved = Some(Arc::new(solved));
        Ok(true)
    }

    /// Gives an input to the task at the place `reader`. The depot lets go of the table when its
    /// last reader fetches it.
    pub fn fetch(
        &self,
        id: TableId,
        reader: usize,
        memory: &dyn Memory,
    ) -> Result<Arc<Solved>, SolveError> {
        let in_memory = self.tables().get_mut(&id).and_then(|table| {
            table.readers.remove(&reader);
            if table.readers.is_empty() {
                table.solved.take()
            } else {
                table.solved.clone()
            }
        });
        if let Some(solved) = in_memory {
            return Ok(solved);
        }
        let folder = self
            .folder
            .expect("only a folder takes a table out of memory");
        folder.fetch(self.cpu, memory, id).map(Arc::new)
    }

    /// Moves the table that is needed latest, and that no task is reading, to a scratch file. Says
    /// whether there was one.
    ///
    /// No other task may be running: it might ask for that table before the file is whole.
    pub fn spill(&self) -> Result<bool, SolveError> {
        let Some(folder) = self.folder else {
            return Ok(false);
        };
        let mut tables = self.tables();
        let is_idle = |table: &Waiting| {
            table
                .solved
                .as_ref()
                .is_some_and(|solved| Arc::strong_count(solved) == 1)
        };
        let idle = tables.iter_mut().filter(|(_, table)| is_idle(table));
        let Some((&id, table)) = idle.max_by_key(|(_, table)| table.readers.first().copied())
        else {
            return Ok(false);
        };
        let solved = table.solved.take();
        drop(tables);
        if let Some(solved) = solved
            && !has_bans(id)
        {
            folder.keep(self.cpu, id, &solved)?;
        }
        Ok(true)
    }
}

/// The memory of one task.
pub struct Allowance<'d, 'a> {
    pub depot: &'d Depot<'a>,
    /// Whether the task is too large to fit beside the waiting tables, so that some must go to
    /// scratch files. Such a task runs alone.
    pub is_tight: bool,
    /// Whether it is too large even without them.
    pub is_cramped: bool,
}

impl Memory for Allowance<'_, '_> {
    fn room_for(&self, len: usize) -> Result<&Pool, SolveError> {
        while self.is_tight && !self.depot.pool.has_room_for(len) {
            let has_spilled = self.depot.spill()?;
            if !has_spilled {
                break;
            }
        }
        Ok(&self.depot.pool)
    }

    fn is_cramped(&self) -> bool {
        self.is_cramped
    }

    fn park(&self, id: TableId, values: Values) -> Result<Parked<'_>, SolveError> {
        match self.depot.folder {
            Some(folder) if self.is_cramped => folder.park(self.depot.cpu, self, id, values),
            _ => Ok(Box::new(|| Ok(values))),
        }
    }
}
