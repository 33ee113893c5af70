//! How and where things are drawn.

use hadal_pack::graphics::RemapId;

/// What a sprite's opaque pixels do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// They are drawn as they are.
    #[default]
    Plain,
    /// They are drawn through a remap.
    Recolour(RemapId),
    /// They are not drawn, but remap what is beneath them.
    Tint(RemapId),
}

/// How a sprite is drawn. Flips mirror it about its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Left for right.
    pub flip_x: bool,
    /// Top for bottom.
    pub flip_y: bool,
    /// What its pixels do.
    pub paint: Paint,
}

impl Style {
    /// As the sprite was drawn.
    pub const PLAIN: Self = Self { flip_x: false, flip_y: false, paint: Paint::Plain };

    /// Unflipped, with [`Paint::Recolour`].
    pub const fn recolour(remap: RemapId) -> Self {
        Self { paint: Paint::Recolour(remap), ..Self::PLAIN }
    }

    /// Unflipped, with [`Paint::Tint`].
    pub const fn tint(remap: RemapId) -> Self {
        Self { paint: Paint::Tint(remap), ..Self::PLAIN }
    }
}

/// A rectangle of pixels. One with no width or height, or less, is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its width.
    pub w: i32,
    /// Its height.
    pub h: i32,
}

impl Rect {
    /// The whole screen.
    pub const SCREEN: Self = Self::new(0, 0, super::WIDTH, super::HEIGHT);

    /// A rectangle from its top left corner and size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The part that is on the screen, if any is.
    pub(super) fn visible(self) -> Option<Self> {
        let (x, y) = (self.x.max(0), self.y.max(0));
        let right = self.x.saturating_add(self.w).min(super::WIDTH);
        let bottom = self.y.saturating_add(self.h).min(super::HEIGHT);
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }
}
