//! Values that are all zeroes, so that a whole game can be a `static` that takes no flash.

use fixed::{FixedI16, FixedI32, FixedU16};
use hadal_pack::Name;
use hadal_pack::clips::ClipId;

/// The value that something has until it is started. Unlike `Default`, it is a constant.
///
/// ```
/// use hadal_engine::Blank;
/// use hadal_engine::pool::Pool;
///
/// #[derive(Blank)]
/// struct Reef { ticks: u32, fish: Pool<u8, 64> }
/// static REEF: Reef = Reef::BLANK;
/// assert_eq!((REEF.ticks, REEF.fish.count()), (0, 0));
/// ```
pub trait Blank {
    /// Zero, nothing or empty.
    const BLANK: Self;
}

macro_rules! blanks {
    ($([$($generic:tt)*] $type:ty = $value:expr;)*) => {$(
        impl<$($generic)*> Blank for $type {
            const BLANK: Self = $value;
        }
    )*};
}

blanks! {
    [] bool = false;
    [] u8 = 0;
    [] i8 = 0;
    [] u16 = 0;
    [] i16 = 0;
    [] u32 = 0;
    [] i32 = 0;
    [] u64 = 0;
    [] usize = 0;
    [F] FixedI16<F> = Self::ZERO;
    [F] FixedU16<F> = Self::ZERO;
    [F] FixedI32<F> = Self::ZERO;
    [T] Option<T> = None;
    [T: Blank, const N: usize] [T; N] = [T::BLANK; N];
    [T, const N: usize] heapless::Vec<T, N> = Self::new();
    [T, const N: usize] heapless::Deque<T, N> = Self::new();
    [] Name = Self::NONE;
    [] ClipId = Self(0);
    [] crate::audio::Sound = Self::new();
    [const N: usize] crate::flock::Flock<N> = Self::new();
    [const N: usize] crate::input::Bindings<N> = Self::new();
    [] crate::input::Buttons = Self::NONE;
    [] crate::math::Random = Self::new(0);
    [] crate::math::Vec2 = Self::ZERO;
    [B: Copy + Default + PartialEq, const N: usize] crate::pattern::Scripts<B, N> = Self::new();
    [T] crate::pool::Handle<T> = Self::NONE;
    [T: Copy, const N: usize, const B: usize] crate::pool::PackedPool<T, N, B> = Self::new();
    [T, const N: usize, const B: usize] crate::pool::ProjectilePool<T, N, B> = Self::new();
    [T: Copy + Default, const N: usize] crate::pool::Pool<T, N> = Self::new();
    [] crate::profile::Profiler = Self::new();
    [const N: usize] crate::profile::Tally<N> = Self::new();
    [const N: usize] crate::raster::DrawList<N> = Self::new();
    [] crate::raster::Renderer = Self::new();
    [Id: Copy + PartialEq] crate::scene::Resources<Id> = Self::new();
    [Id: Copy + PartialEq, Handoff: Copy] crate::scene::Scenes<Id, Handoff> = Self::new();
    [S: Copy, const N: usize] crate::states::States<S, N> = Self::new();
    [T: Copy + Default, const N: usize] crate::tree::Tree<T, N> = Self::new();
}
