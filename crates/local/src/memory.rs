//! How much memory this process could get.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The least of what the machine has free, what the process's control group has left, and what its
/// limit of addresses leaves.
pub fn free() -> Option<u64> {
    let mut system = System::new().ok()?;
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_memory();
    let only_memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only_memory);
    let process = system.process(own);

    let in_machine = unused(&system);
    // Cached files count toward a group's limit, but are dropped when memory is needed. So only
    // what processes hold is subtracted.
    let group = process.and_then(|own| own.cgroup_limits());
    let in_group = group.map(|group| group.total_memory.saturating_sub(group.rss));
    let mapped = process.map_or(0, |own| own.virtual_memory());
    let addresses = address_limit().map(|limit| limit.saturating_sub(mapped));
    [in_machine, in_group, addresses]
        .into_iter()
        .flatten()
        .min()
}

/// The memory that no program holds, if the system tells.
fn unused(system: &System) -> Option<u64> {
    // Not `available_memory`, which on macOS includes what other programs are using.
    let total = system.total_memory();
    (total > 0).then(|| total.saturating_sub(system.used_memory()))
}

/// What `ulimit -v` allows, less what the allocator reserves for the threads and never fills.
#[cfg(unix)]
fn address_limit() -> Option<u64> {
    const RESERVED_BY_A_THREAD: u64 = 64 << 20;
    let (limit, _) = rlimit::Resource::AS.get().ok()?;
    if limit == rlimit::INFINITY {
        return None;
    }
    let threads = rayon::current_num_threads() as u64 + 2;
    Some(limit.saturating_sub(RESERVED_BY_A_THREAD * threads))
}

#[cfg(not(unix))]
fn address_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_other_programs_hold_is_not_free() {
        let mut system = System::new().unwrap();
        system.refresh_memory();
        let unused = unused(&system).unwrap();
        assert!(unused > 0 && unused + system.used_memory() <= system.total_memory());
    }
}
