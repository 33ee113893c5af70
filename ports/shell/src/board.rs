//! A bare board's device registers, and the measure of its stack.

/// What start-up code fills the stack with.
pub const STACK_PAINT: u32 = 0x5AC3_5AC3;

/// The 32-bit registers of one device.
#[derive(Clone, Copy)]
pub struct Registers<const BYTES: usize = 0x1000>(usize);

impl<const BYTES: usize> Registers<BYTES> {
    /// The registers at `address`.
    ///
    /// # Safety
    /// A device must lie there, and must not be told to write to memory that Rust owns.
    pub const unsafe fn at(address: usize) -> Self {
        Self(address)
    }

    fn pointer(self, offset: usize) -> *mut u32 {
        assert!(offset < BYTES && offset.is_multiple_of(4));
        core::ptr::with_exposed_provenance_mut(self.0 + offset)
    }

    /// The register `offset` bytes in.
    pub fn read(self, offset: usize) -> u32 {
        // SAFETY: the contract of `at`.
        unsafe { self.pointer(offset).read_volatile() }
    }

    /// Sets the register `offset` bytes in.
    pub fn write(self, offset: usize, value: u32) {
        // SAFETY: the contract of `at`.
        unsafe { self.pointer(offset).write_volatile(value) }
    }
}

/// The deepest that the stack has been. The linker script must define `stack_bottom` and
/// `stack_top`, and start-up must have filled what lies between with [`STACK_PAINT`].
#[cfg(target_os = "none")]
pub fn peak_stack_bytes() -> usize {
    unsafe extern "C" {
        static stack_bottom: u32;
        static stack_top: u32;
    }
    let (mut word, top) = (&raw const stack_bottom, &raw const stack_top);
    // SAFETY: the word is in the stack, and the search ends below every live frame.
    while word < top && unsafe { word.read_volatile() } == STACK_PAINT {
        word = word.wrapping_add(1);
    }
    top.addr() - word.addr()
}
