//! How much memory this process could get.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Unless told otherwise, a solve takes half of the free memory, but no more than this.
const MOST_BY_DEFAULT: u64 = 8_000_000_000;

/// What a solve may take, if so much is `allowed` and so much is `free`.
pub fn for_solve(allowed: Option<u64>, free: Option<u64>) -> u64 {
    let wanted = allowed.unwrap_or(MOST_BY_DEFAULT.min(free.unwrap_or(0) / 2));
    wanted.min(free.unwrap_or(wanted))
}

/// The least of what the machine has free, what the process's control group has left, and its limit of addresses.
pub fn free() -> Option<u64> {
    let mut system = System::new().ok()?;
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    let process = system.process(own);
    // Cached files count against a group, but give way, so only what processes hold is taken off.
    let in_group = process
        .and_then(|own| own.cgroup_limits())
        .map(|group| group.total_memory.saturating_sub(group.rss));
    let addresses = address_limit()
        .map(|limit| limit.saturating_sub(process.map_or(0, |own| own.virtual_memory())));
    Some(system.available_memory())
        .filter(|&bytes| bytes > 0)
        .into_iter()
        .chain(in_group)
        .chain(addresses)
        .min()
}

/// What `ulimit -v` allows, less what the allocator reserves for the threads and never fills.
#[cfg(unix)]
fn address_limit() -> Option<u64> {
    const RESERVED_BY_A_THREAD: u64 = 64 << 20;
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    Some(limit.saturating_sub(RESERVED_BY_A_THREAD * (rayon::current_num_threads() as u64 + 2)))
}

#[cfg(not(unix))]
fn address_limit() -> Option<u64> {
    None
}
