//! A QEMU plugin that notes the bench's instructions and its reads of flash, and prints what each
//! frame would cost a Pico 2.

mod pico;
#[path = "../../protocol.rs"]
mod protocol;
#[path = "../../../../../tools/model/plugin/src/qemu.rs"]
#[allow(dead_code, reason = "the Vita's model uses the rest")]
mod qemu;
mod recorder;

use std::ffi::{c_char, c_int, c_uint};
use std::ptr;

use qemu::*;
use recorder::{Block, Recorder};

/// A lock here would be taken for every load and store.
static mut RECORDER: *mut Recorder = ptr::null_mut();

#[inline(always)]
fn with_recorder(work: impl FnOnce(&mut Recorder)) {
    // SAFETY: it is set before any hook is registered. Hooks do not nest, and the board has one core.
    work(unsafe { &mut *RECORDER })
}

/// QEMU's entry point.
#[unsafe(no_mangle)]
pub extern "C" fn qemu_plugin_install(
    id: u64,
    _: Opaque,
    _: c_int,
    _: *const *const c_char,
) -> c_int {
    // SAFETY: no guest code has run yet, and the hook has the signature that QEMU declares.
    unsafe {
        RECORDER = Box::into_raw(Box::default());
        qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    }
    0
}

extern "C" fn on_translate(_: u64, block: Opaque) {
    // SAFETY: the block and its instructions are valid during this hook.
    unsafe {
        let start = qemu_plugin_tb_vaddr(block) as u32;
        let (instructions, mut end) = (qemu_plugin_tb_n_insns(block), start);
        for index in 0..instructions {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            end += qemu_plugin_insn_size(instruction) as u32;
            let data = ptr::without_provenance_mut(index);
            qemu_plugin_register_vcpu_mem_cb(
                instruction,
                on_access::<Recorder>,
                NO_REGISTERS,
                LOADS_AND_STORES,
                data,
            );
        }
        let described = Box::new(Block { start, end, instructions: instructions as u32 });
        let data = Box::into_raw(described).cast();
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_execute, NO_REGISTERS, data);
    }
}

extern "C" fn on_execute(_: c_uint, block: Opaque) {
    // SAFETY: `on_translate` leaked it.
    with_recorder(|recorder| recorder.execute(unsafe { *block.cast() }));
}

impl OnAccess for Recorder {
    #[inline(always)]
    fn on_access(address: u32, bytes: u32, is_store: bool, index: usize) {
        with_recorder(|recorder| recorder.access(index as u32, address, bytes, is_store));
    }
}
