//! The boundary with JavaScript. Bytes cross it in one way: the host names their length, and `fill`
//! copies them in.

#![allow(unsafe_code)]

use crate::engine::Engine;
use merels_language::{Language, Speaker, Value};
use merels_probe::remote::{Ranges, RemoteTables, Supply};
use serde_json::json;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Half the usual size, since a phone's tab may hold two instances.
const CACHE_BYTES: usize = 32 << 20;
/// What `open` gives, besides 0 for a file that the host lacks. It has the whole file, whose bytes
/// are the next to be filled in.
const WHOLE: u32 = 1;
/// It will have the whole file later.
const COMING: u32 = 2;
/// It fetches the file in ranges.
const RANGED: u32 = 3;
/// The same, but too few of them have come to open it.
const PENDING: u32 = 4;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Reads a path, and says how that file is to be had.
    fn open(path: *const u8, len: usize) -> u32;
    /// The length of the file that was opened last.
    safe fn size() -> usize;
    /// Reads the path of a file that is fetched in ranges. Gives 1 if its bytes from `start` to
    /// `end` have come, which are then the next to be filled in.
    fn range(path: *const u8, len: usize, start: usize, end: usize) -> u32;
    /// Writes the next bytes, of the length that the host has named.
    fn fill(bytes: *mut u8);
    /// Reads the reply.
    fn reply(json: *const u8, len: usize);
    /// Reads an entry's name and variables, as a list in JSON. Gives the length of its text, whose
    /// bytes are the next to be filled in.
    fn word(json: *const u8, len: usize) -> usize;
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn random() -> u32;
}

static AWAITS_FILE: AtomicBool = AtomicBool::new(false);

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    // WebAssembly has no randomness of its own, so without a seed all visitors get the same games.
    fastrand::seed(random().into());
    Engine {
        tables: RemoteTables::new(file, CACHE_BYTES),
        timer: || Duration::from_secs_f64(now() / 1000.0),
        language: Language(&HostCatalogue),
        awaits_file: &AWAITS_FILE,
    }
});

fn receive(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: The host has named this length, and writes no more.
    unsafe { fill(bytes.as_mut_ptr()) };
    bytes
}

/// The host has the catalogue, so the module carries no language and no Fluent.
struct HostCatalogue;

impl Speaker for HostCatalogue {
    fn word(&self, id: &str, variables: Vec<(&'static str, Value)>) -> String {
        let mut entry = json!([id, {}]);
        for (name, value) in variables {
            entry[1][name] = match value {
                Value::Text(text) => text.into(),
                Value::Number(number) => number.into(),
            };
        }
        let json = entry.to_string();
        // SAFETY: The host only reads these bytes, and only during the call.
        let len = unsafe { word(json.as_ptr(), json.len()) };
        String::from_utf8_lossy(&receive(len)).into_owned()
    }
}

/// A file that the host fetches in ranges, by its path.
struct RangedFile(String);

impl Ranges for RangedFile {
    fn read(&self, bytes: Range<usize>) -> Option<Vec<u8>> {
        let Self(path) = self;
        // SAFETY: The host only reads these bytes, and only during the call.
        let has_come = unsafe { range(path.as_ptr(), path.len(), bytes.start, bytes.end) };
        (has_come == 1).then(|| receive(bytes.len()))
    }
}

fn file(path: &Path) -> Option<Supply> {
    let path = path.to_str()?;
    // SAFETY: The host only reads these bytes, and only during the call.
    match unsafe { open(path.as_ptr(), path.len()) } {
        WHOLE => Some(Supply::Whole(Box::new(receive(size())))),
        RANGED => Some(Supply::Ranged(
            size(),
            Box::new(RangedFile(path.to_owned())),
        )),
        PENDING => Some(Supply::Pending),
        COMING => {
            AWAITS_FILE.store(true, Relaxed);
            None
        }
        _ => None,
    }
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
