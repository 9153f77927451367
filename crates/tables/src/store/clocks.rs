//! The store's [clock tables](crate::clock), which answer by depth to capture beside those by depth
//! to end.

use super::Store;
use crate::{
    ByClock, Census, ClockNotes, Countdown, Depth, Form, Material, Men, Metric, Outcome, Table,
};
use crate::{TableError, TableId, Value};

fn notes(clock_table: &Table) -> &ClockNotes {
    clock_table
        .clock_notes()
        .expect("only clock tables are opened as such")
}

/// `value` is a win or a loss.
fn with_depth(value: Value, plies: usize) -> Value {
    let depth = Depth::new(plies as u16);
    if value.outcome() == Outcome::Win {
        Value::Win(depth)
    } else {
        Value::Loss(depth)
    }
}

impl Store {
    /// The clock table of `id`, which stays open from now on.
    ///
    /// # Errors
    /// If it is missing, or its header is damaged.
    pub fn clock_table(&self, id: TableId) -> Result<&Table, TableError> {
        let entry = self.entry(id.in_metric(Metric::ToCapture), Form::Clock)?;
        Ok(&entry.table)
    }

    /// What is stored for `men` by depth to capture: in the table `id` of that metric, or else in
    /// the table by depth to end and its clock table. A rough depth is always less than the clock's
    /// limit.
    ///
    /// The end of the game is no nearer than the next capture. So where it is within `enough`
    /// plies, that is given as a rough depth, and the clock table is not needed.
    ///
    /// # Errors
    /// If the tables at hand cannot tell, or one is damaged.
    pub fn countdown(&self, id: TableId, men: Men, enough: usize) -> Result<Countdown, TableError> {
        let from_own_table = || {
            self.table(id)?;
            self.stored_value(id, men).map(Countdown::exact)
        };
        let shortest = id.set.rules.shortest_clock();
        if self.shelf.get(id.shared()).is_some() || !id.set.rules.has_clock() {
            return from_own_table();
        }
        let to_end = match self.stored_value(id.in_metric(Metric::ToEnd), men) {
            Err(error) if error.is_missing() => return from_own_table(),
            to_end => to_end?,
        };
        let (Value::Win(depth) | Value::Loss(depth)) = to_end else {
            return Ok(Countdown::exact(Value::Draw));
        };
        if id.material == Material::movement(3, 3) && !to_end.lacks_depth() {
            // Any capture ends the game, so the two depths are the same.
            let value = to_end.before_limit(Metric::ToCapture, 0, id.clock_limit());
            return Ok(Countdown::exact(value));
        }
        if depth.plies() <= enough && shortest.allows(depth.plies() + 1) {
            return Ok(Countdown::rough(to_end));
        }
        let by_clock = match self.by_clock(id, men) {
            Err(missing) if missing.is_missing() => {
                return from_own_table()
                    .map_err(|error| if error.is_missing() { missing } else { error });
            }
            by_clock => by_clock?,
        };
        Ok(match by_clock {
            ByClock::Spoiled => Countdown::exact(Value::Draw),
            ByClock::Near(near) if shortest.allows(depth.plies()) => {
                Countdown::rough(with_depth(to_end, usize::from(near).min(depth.plies())))
            }
            // The clock may bar the fastest way to the end, so that is no bound.
            ByClock::Near(near) => Countdown::rough(with_depth(to_end, near.into())),
            ByClock::Far(plies) => Countdown::exact(with_depth(to_end, plies.into())),
            ByClock::InBand { least, most } => Countdown {
                band_start: Some(least.into()),
                ..Countdown::rough(with_depth(to_end, most.into()))
            },
        })
    }

    /// What the clock table of `id`, or else its clock part, says of `men`.
    fn by_clock(&self, id: TableId, men: Men) -> Result<ByClock, TableError> {
        let has_parts = self.clock_pockets.get(id.shared()).is_some();
        if has_parts && self.clocks.get(id.shared()).is_none() {
            return self.in_clock_part(id, men);
        }
        match self.entry(id, Form::Clock) {
            Ok(entry) => {
                let score = self.score(id, men, entry)?;
                Ok(ByClock::of(score, notes(&entry.table).near))
            }
            Err(missing) if missing.is_missing() => {
                self.or_in_parts(id, missing, || self.in_clock_part(id, men))
            }
            Err(error) => Err(error),
        }
    }

    /// What `in_parts` finds, since the clock table of `id` is `missing`. If the clock parts are
    /// missing too, the error names the form that suits the table at hand.
    fn or_in_parts<T>(
        &self,
        id: TableId,
        missing: TableError,
        in_parts: impl FnOnce() -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        match in_parts() {
            Err(error) if error.is_missing() && self.table(id.in_metric(Metric::ToEnd)).is_ok() => {
                Err(missing)
            }
            answer => answer,
        }
    }

    /// The censuses of the clock table of `id`, or of its clock parts, and the bytes of the files.
    /// The first is by depth to capture, and the second by depth to end.
    fn clock_censuses(&self, id: TableId) -> Result<([Census; 2], usize), TableError> {
        match self.clock_table(id) {
            Ok(clock) => {
                let censuses = [clock.census(), &notes(clock).census];
                Ok((censuses.map(Clone::clone), clock.file_len()))
            }
            Err(missing) if missing.is_missing() => {
                self.or_in_parts(id, missing, || self.censuses_of_clock_parts(id))
            }
            Err(error) => Err(error),
        }
    }

    /// Whether the clock may draw some win or loss of `id`, a table by depth to end, even from
    /// clock 0.
    ///
    /// # Errors
    /// If the table is missing or damaged.
    pub fn may_be_spoiled(&self, id: TableId) -> Result<bool, TableError> {
        let (census, _) = self.census(id)?;
        let limit = id.set.rules.shortest_clock();
        let mut depths = census.values().filter_map(|(value, _)| value.depth());
        Ok(depths.any(|depth| !limit.allows(depth.plies())))
    }

    /// The positions of `id` by their result under the rules at clock 0, and the bytes of the files
    /// that tell it.
    ///
    /// # Errors
    /// If the tables at hand cannot tell, or one is damaged.
    pub fn census_by_rules(&self, id: TableId) -> Result<(Census, usize), TableError> {
        let own = self.census(id);
        let is_damaged = own.as_ref().is_err_and(|error| !error.is_missing());
        let stands_alone = id.set.metric == Metric::ToCapture && own.is_ok();
        if is_damaged || stands_alone || !id.set.rules.has_clock() {
            return own;
        }
        match (self.clock_censuses(id), id.set.metric) {
            (Ok(([to_capture, _], bytes)), Metric::ToCapture) => Ok((to_capture, bytes)),
            (Ok(([_, to_end], bytes)), Metric::ToEnd) => {
                let (_, own_bytes) = own?;
                Ok((to_end, own_bytes + bytes))
            }
            (Err(error), _) if !error.is_missing() => Err(error),
            (Err(missing), Metric::ToEnd) if own.is_ok() && self.may_be_spoiled(id)? => {
                Err(missing)
            }
            (Err(_), _) => own,
        }
    }

    /// Makes a draw of each position in `grid` that the clock spoils. The grid has the men of `id`.
    ///
    /// # Errors
    /// If the clock table is missing or damaged.
    #[cfg(feature = "grids")]
    pub fn draw_spoiled(&self, id: TableId, grid: &mut crate::Grid) -> Result<(), TableError> {
        use crate::Score;

        let merge = |score, stored| {
            if stored == Score::SPOILED.0 {
                Score::DRAW.0
            } else {
                score
            }
        };
        match self.decode_clock(id, grid, merge) {
            Err(missing) if missing.is_missing() => {
                self.or_in_parts(id, missing, || self.draw_spoiled_in_parts(id, grid))
            }
            drawn => drawn,
        }
    }

    /// Decodes the clock table of `id` into `grid`, as [`Table::decode_into`] does.
    ///
    /// # Errors
    /// If it is missing or damaged.
    #[cfg(feature = "grids")]
    pub fn decode_clock(
        &self,
        id: TableId,
        grid: &mut crate::Grid,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), TableError> {
        self.briefly(id.in_metric(Metric::ToCapture), Form::Clock, |table| {
            table.decode_into(grid, merge)
        })
    }
}
