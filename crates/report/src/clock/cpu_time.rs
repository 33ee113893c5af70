//! How long the calling thread has run, as each system tells it.

pub use system::CpuTime;

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod system {
    use rustix::time::{ClockId, clock_gettime};

    #[derive(Clone, Copy)]
    pub struct CpuTime {
        ns: u64,
    }

    impl CpuTime {
        pub fn read() -> Self {
            let time = clock_gettime(ClockId::ThreadCPUTime);
            Self { ns: time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64 }
        }

        /// How much of the `wall_ns` since `then` the thread did not run.
        pub fn idle_ns_since(self, then: Self, wall_ns: u64) -> u64 {
            wall_ns.saturating_sub(self.ns.saturating_sub(then.ns))
        }
    }
}

/// Windows gives a thread's time only in steps of 15.6 ms, but its cycles exactly. They are ticks of
/// the time-stamp counter, whose rate it does not tell, so only their share of that counter is used.
#[cfg(all(windows, target_arch = "x86_64"))]
#[expect(unsafe_code, reason = "no safe crate reads a thread's cycles")]
mod system {
    use windows_sys::Win32::System::Threading::GetCurrentThread;
    use windows_sys::Win32::System::WindowsProgramming::QueryThreadCycleTime;

    #[derive(Clone, Copy)]
    pub struct CpuTime {
        /// 0 where the system does not count them.
        own_cycles: u64,
        all_cycles: u64,
    }

    impl CpuTime {
        pub fn read() -> Self {
            let mut own_cycles = 0;
            // SAFETY: the handle is always the caller's, the pointer is to a live `u64`, and every
            // x86-64 has the counter.
            let all_cycles = unsafe {
                QueryThreadCycleTime(GetCurrentThread(), &raw mut own_cycles);
                std::arch::x86_64::_rdtsc()
            };
            Self { own_cycles, all_cycles }
        }

        pub fn idle_ns_since(self, then: Self, wall_ns: u64) -> u64 {
            let own = self.own_cycles.saturating_sub(then.own_cycles);
            let all = self.all_cycles.saturating_sub(then.all_cycles);
            if own == 0 || own >= all {
                return 0;
            }
            (u128::from(wall_ns) * u128::from(all - own) / u128::from(all)) as u64
        }
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", all(windows, target_arch = "x86_64"))))]
mod system {
    /// The system does not tell, so the thread is taken to have run all the time.
    #[derive(Clone, Copy)]
    pub struct CpuTime;

    impl CpuTime {
        pub fn read() -> Self {
            Self
        }

        pub fn idle_ns_since(self, _then: Self, _wall_ns: u64) -> u64 {
            0
        }
    }
}
