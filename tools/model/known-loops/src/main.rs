//! Loops that check the model itself. With no argument, on ARM: assembly whose counts can be worked
//! out by hand. With `WALK KIB PASSES`, on any CPU: a walk over memory that cachegrind can count too.

use std::hint::black_box;

use hadal_model::Mark;

const BYTES: usize = 4 << 20;

fn main() {
    let mut store = vec![0_u8; 2 * BYTES];
    let start = store.as_ptr().align_offset(1 << 20);
    let memory = &mut store[start..start + BYTES];
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [kind, kib, passes] = &arguments[..] {
        let [kib, passes] = [kib, passes].map(|n| n.parse::<usize>().expect("a whole number"));
        Mark::Zone(Some(0)).send();
        (0..passes).for_each(|_| walk(kind, &mut memory[..kib << 10]));
        Mark::EndFrame.send();
    } else {
        #[cfg(target_arch = "arm")]
        by_hand(memory);
    }
}

#[inline(never)]
fn walk(kind: &str, memory: &mut [u8]) {
    let (mut random, mut sum) = (1_u32, 0_u8);
    let lines = memory.len() / 32;
    for step in 0..lines {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let scattered = ((u64::from(random) * lines as u64) >> 32) as usize;
        match kind {
            "read" => sum ^= memory[step * 32],
            "write" => memory[step * 32] = sum,
            _ => memory[scattered * 32] ^= 1,
        }
    }
    black_box((sum, memory));
}

/// One frame for each loop. The marks are inside the assembly, so the compiler adds nothing.
#[cfg(target_arch = "arm")]
#[expect(unsafe_code)]
fn by_hand(memory: &mut [u8]) {
    macro_rules! counted {
        ($turns:expr, $offset:expr, $($body:literal),*) => {
            // SAFETY: every loop stays within the first 128 KiB of `memory`. The system call is a
            // `Mark`; r7 is put back.
            unsafe {
                std::arch::asm!(
                    "mov r12, r7", "movw r7, #{mark}", "mov r0, #0", "mov r1, #0", "svc #0",
                    "2:", $($body,)* "subs r3, r3, #1", "bne 2b",
                    "mov r0, #0", "mvn r1, #0", "svc #0", "mov r7, r12",
                    mark = const Mark::SYSCALL,
                    inout("r2") memory.as_mut_ptr().add($offset) => _, inout("r3") $turns => _,
                    out("r0") _, out("r1") _, out("r12") _, out("q0") _, out("q1") _,
                    options(nostack),
                );
            }
            Mark::EndFrame.send();
        };
    }
    Mark::EmptyCaches.send();
    counted!(1000, 0, "nop");
    counted!(4096, 0, "ldr r0, [r2], #4");
    counted!(4096, 0, "ldr r0, [r2], #4");
    counted!(2048, 0, "vst1.8 {{d0-d3}}, [r2]!");
    counted!(512, 1, "vld1.8 {{d0-d1}}, [r2]!");
    counted!(100, 0, "ldr r0, [r2]", "ldr r1, [r2, #4]", "ldm r2, {{r0, r1}}");
    Mark::Video { address: memory.as_ptr().addr() as u32, bytes: 4096 }.send();
    counted!(256, 0, "vst1.32 {{d0-d1}}, [r2]!");
}
