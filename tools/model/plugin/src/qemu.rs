//! The few functions of QEMU's plugin interface that we need, for a guest with one thread.
//! The Pico 2's plugin includes this file too.

use std::ffi::{c_int, c_uint, c_void};

pub type Opaque = *mut c_void;
pub type SyscallHook = extern "C" fn(u64, c_uint, i64, u64, u64, u64, u64, u64, u64, u64, u64);

pub const NO_REGISTERS: c_int = 0;
pub const LOADS_AND_STORES: c_int = 3;

unsafe extern "C" {
    pub fn qemu_plugin_register_vcpu_init_cb(id: u64, hook: extern "C" fn(u64, c_uint));
    pub fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, hook: extern "C" fn(u64, Opaque));
    pub fn qemu_plugin_register_vcpu_syscall_cb(id: u64, hook: SyscallHook);
    pub fn qemu_plugin_register_atexit_cb(id: u64, hook: extern "C" fn(u64, Opaque), data: Opaque);
    pub fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Opaque,
        hook: extern "C" fn(c_uint, Opaque),
        flags: c_int,
        data: Opaque,
    );
    pub fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Opaque,
        hook: extern "C" fn(c_uint, u32, u64, Opaque),
        flags: c_int,
        kinds: c_int,
        data: Opaque,
    );
    pub fn qemu_plugin_tb_n_insns(block: Opaque) -> usize;
    pub fn qemu_plugin_tb_vaddr(block: Opaque) -> u64;
    pub fn qemu_plugin_tb_get_insn(block: Opaque, index: usize) -> Opaque;
    pub fn qemu_plugin_insn_vaddr(instruction: Opaque) -> u64;
    pub fn qemu_plugin_insn_haddr(instruction: Opaque) -> Opaque;
    pub fn qemu_plugin_insn_size(instruction: Opaque) -> usize;
    safe fn qemu_plugin_mem_size_shift(info: u32) -> c_uint;
    safe fn qemu_plugin_mem_is_store(info: u32) -> bool;
}

/// The version of QEMU's interface that this plugin speaks.
#[unsafe(export_name = "qemu_plugin_version")]
pub static INTERFACE_VERSION: c_int = if cfg!(feature = "qemu-9") { 2 } else { 1 };

/// What a plugin does with each load and store.
pub trait OnAccess {
    /// `data` is what the hook was registered with.
    fn on_access(address: u32, bytes: u32, is_store: bool, data: usize);
}

/// What QEMU has said of each kind of access: its `info`, its bytes and whether it is a store.
/// Asking it every time takes a tenth of a run.
static mut KINDS: [(u32, u8, bool); 256] = [(u32::MAX, 0, false); _];

/// The hook for loads and stores.
pub extern "C" fn on_access<T: OnAccess>(cpu: c_uint, info: u32, address: u64, data: Opaque) {
    // SAFETY: hooks run on one thread.
    let (known, bytes, is_store) = unsafe { KINDS[kind_index(info)] };
    if known != info {
        return on_new_kind::<T>(cpu, info, address, data);
    }
    T::on_access(address as u32, bytes.into(), is_store, data.addr());
}

fn kind_index(info: u32) -> usize {
    (info.wrapping_mul(0x9E37_79B1) >> 24) as usize
}

#[cold]
#[inline(never)]
extern "C" fn on_new_kind<T: OnAccess>(cpu: c_uint, info: u32, address: u64, data: Opaque) {
    let kind = (info, 1 << qemu_plugin_mem_size_shift(info), qemu_plugin_mem_is_store(info));
    // SAFETY: hooks run on one thread.
    unsafe { KINDS[kind_index(info)] = kind };
    on_access::<T>(cpu, info, address, data);
}
