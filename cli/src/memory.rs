//! How much memory this process could get.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The least of what the machine has free, what the process's control group has left, and its limit of addresses.
pub fn free() -> Option<u64> {
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    let process = system.process(own);
    // Cached files count against a group, but give way, so only what processes hold is taken off.
    let in_group =
        process.and_then(|own| own.cgroup_limits()).map(|group| group.total_memory.saturating_sub(group.rss));
    let addresses = address_limit().map(|limit| limit.saturating_sub(process.map_or(0, |own| own.virtual_memory())));
    Some(system.available_memory()).filter(|&bytes| bytes > 0).into_iter().chain(in_group).chain(addresses).min()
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
