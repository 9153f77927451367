//! How large a sheet can be.

/// The most lanes that any counts have.
pub const MOST_LANES: usize = 608;

/// The order of rows that leaves each in its place.
pub static IN_ORDER: [u16; MOST_LANES] = {
    let mut lanes = [0; MOST_LANES];
    let mut lane = 0;
    while lane < MOST_LANES {
        lanes[lane] = lane as u16;
        lane += 1;
    }
    lanes
};

/// The length of the largest sheet.
pub const MOST_CHUNKS: usize = MOST_LANES * MOST_LANES / 32;
