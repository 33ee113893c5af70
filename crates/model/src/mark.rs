//! How a guest talks to the plugin: a system call that Linux does not have.
//! It ends QEMU's block of instructions, so each instruction falls on its own side of a mark.

/// A message from the guest to the plugin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Charge what follows to this zone, or to none. Uncharged code still disturbs the caches.
    Zone(Option<u8>),
    /// Write out this frame's counts.
    EndFrame,
    /// Empty every cache.
    EmptyCaches,
    /// This is video memory.
    Video {
        /// Its first byte.
        address: u32,
        /// Its length.
        bytes: u32,
    },
}

impl Mark {
    /// The system call's number.
    pub const SYSCALL: u32 = 0x7ada;

    #[inline(always)]
    fn arguments(self) -> [u32; 3] {
        match self {
            Self::Zone(zone) => [0, zone.map_or(u32::MAX, u32::from), 0],
            Self::EndFrame => [1, 0, 0],
            Self::EmptyCaches => [2, 0, 0],
            Self::Video { address, bytes } => [3, address, bytes],
        }
    }

    /// The mark that was sent with these arguments.
    pub fn from_arguments(arguments: [u32; 3]) -> Option<Self> {
        match arguments {
            [0, zone, _] => Some(Self::Zone(zone.try_into().ok())),
            [1, ..] => Some(Self::EndFrame),
            [2, ..] => Some(Self::EmptyCaches),
            [3, address, bytes] => Some(Self::Video { address, bytes }),
            _ => None,
        }
    }

    /// Tells the plugin. The compiler moves no memory access across it. Does nothing off ARM Linux.
    #[inline(always)]
    pub fn send(self) {
        let [_kind, _first, _second] = self.arguments();
        #[cfg(all(target_arch = "arm", target_os = "linux"))]
        #[expect(unsafe_code)]
        // SAFETY: the call fails with ENOSYS and changes only r0. r7, which may be the frame
        // pointer, is put back.
        unsafe {
            std::arch::asm!(
                "mov r12, r7", "movw r7, #{number}", "svc #0", "mov r7, r12",
                number = const Self::SYSCALL,
                inout("r0") _kind => _, in("r1") _first, in("r2") _second, out("r12") _,
                options(nostack, preserves_flags),
            );
        }
    }
}
