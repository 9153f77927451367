//! The boundary with JavaScript. Bytes cross it in one way: the host names their length, and `fill`
//! copies them in.

#![allow(unsafe_code)]

use crate::engine::Engine;
use merels_probe::{Bytes, Tablebase};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Half the usual size, since a phone's tab may hold two instances.
const CACHE_BYTES: usize = 32 << 20;
/// What `open` gives for a file that the host will have later. Any other negative number means that
/// the host lacks the file.
const COMING: isize = -2;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Reads a path, and gives the length of that file, whose bytes are then the next to be filled
    /// in.
    fn open(path: *const u8, len: usize) -> isize;
    /// Writes the next bytes, of the length that the host has named.
    fn fill(bytes: *mut u8);
    /// Reads the reply.
    fn reply(json: *const u8, len: usize);
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn random() -> u32;
}

static AWAITS_FILE: AtomicBool = AtomicBool::new(false);

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    // WebAssembly has no randomness of its own, so without a seed all visitors get the same games.
    fastrand::seed(random().into());
    let tables = Tablebase::supplied(file).with_cache_limit(CACHE_BYTES);
    Engine {
        tables: tables.into(),
        timer: || Duration::from_secs_f64(now() / 1000.0),
        awaits_file: &AWAITS_FILE,
    }
});

fn receive(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: The host has named this length, and writes no more.
    unsafe { fill(bytes.as_mut_ptr()) };
    bytes
}

fn file(path: &Path) -> Option<Bytes> {
    let path = path.to_str()?;
    // SAFETY: The host only reads these bytes, and only during the call.
    let len = unsafe { open(path.as_ptr(), path.len()) };
    AWAITS_FILE.fetch_or(len == COMING, Relaxed);
    let len = usize::try_from(len).ok()?;
    Some(Box::new(receive(len)))
}

/// Takes a route, its fields as JSON and the bytes of a record, by their lengths, and calls `reply`
/// once.
// SAFETY: Nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn ask(route: usize, fields: usize, record: usize) {
    let route = receive(route);
    let fields = receive(fields);
    let record = receive(record);
    let json = ENGINE.reply(&String::from_utf8_lossy(&route), &fields, &record);
    // SAFETY: The host only reads these bytes, and only during the call.
    unsafe { reply(json.as_ptr(), json.len()) };
}
