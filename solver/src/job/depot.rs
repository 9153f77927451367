//! Finished tables that wait for their readers: in memory while there is room, and in scratch files
//! beyond that.
//!
//! The order of the tasks is known, so the table that makes way is always the one that is needed
//! latest.

use super::folder::Folder;
use super::task::Task;
use crate::error::SolveError;
use crate::grids::Memory;
use merels_tables::pool::Pool;
use merels_tables::{TableId, values::Values};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A table that later tasks will read.
#[derive(Default)]
struct Waiting {
    /// The places of the tasks that have yet to read it.
    readers: BTreeSet<usize>,
    /// `None` before it is finished, and while it is in a scratch file.
    grid: Option<Arc<Values>>,
}

pub struct Depot<'a> {
    pool: Pool,
    /// Where scratch files go. Without a folder, every table stays in memory.
    folder: Option<&'a Folder>,
    tables: Mutex<BTreeMap<TableId, Waiting>>,
}

impl<'a> Depot<'a> {
    /// The depot for `tasks`, whose grids may take so many `bytes`. An input that none of the tasks
    /// makes must be in a scratch file already.
    pub fn new(tasks: &[Task], bytes: usize, folder: Option<&'a Folder>) -> Self {
        let mut tables = BTreeMap::<TableId, Waiting>::new();
        for (nth, task) in tasks.iter().enumerate() {
            for input in task.read() {
                tables.entry(input).or_default().readers.insert(nth);
            }
        }
        Self {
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
            .filter_map(|table| table.grid.as_ref())
            .map(|grid| grid.bytes().len())
            .sum()
    }

    /// Takes a finished table. Says whether any task will read it.
    pub fn put(&self, id: TableId, grid: Values) -> bool {
        let mut tables = self.tables();
        let Some(table) = tables.get_mut(&id) else {
            return false;
        };
        table.grid = Some(Arc::new(grid));
        true
    }

    /// Gives an input to the task at the place `reader`. The depot lets go of the table when its
    /// last reader fetches it.
    pub fn fetch(
        &self,
        id: TableId,
        reader: usize,
        memory: &dyn Memory,
    ) -> Result<Arc<Values>, SolveError> {
        let in_memory = self.tables().get_mut(&id).and_then(|table| {
            table.readers.remove(&reader);
            if table.readers.is_empty() {
                table.grid.take()
            } else {
                table.grid.clone()
            }
        });
        if let Some(grid) = in_memory {
            return Ok(grid);
        }
        let mut grid = memory.grid(id.set.rules.board(), id.material.men())?.into();
        self.folder
            .expect("only a folder takes a table out of memory")
            .fetch(id, &mut grid)?;
        Ok(Arc::new(grid))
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
                .grid
                .as_ref()
                .is_some_and(|grid| Arc::strong_count(grid) == 1)
        };
        let idle = tables.iter_mut().filter(|(_, table)| is_idle(table));
        let Some((&id, table)) = idle.max_by_key(|(_, table)| table.readers.first().copied())
        else {
            return Ok(false);
        };
        let grid = table.grid.take();
        drop(tables);
        if let Some(grid) = grid {
            folder.keep(id, &grid)?;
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
}
