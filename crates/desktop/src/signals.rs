//! What the standard library does not say about signals.

#![expect(unsafe_code, reason = "calls into the C library")]

/// Whether the process ignores this signal, as it does a hang-up under `nohup`.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
