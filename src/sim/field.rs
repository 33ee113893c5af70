//! The playfield: the screen below the HUD.

use hadal_engine::math::Vec2;

/// The HUD covers the rows above this.
pub(crate) const FIELD_TOP_PX: i32 = 14;
pub(crate) const FIELD_MIN: Vec2 = Vec2::px(0, FIELD_TOP_PX);
pub(crate) const FIELD_MAX: Vec2 =
    Vec2::px(hadal_engine::WIDTH_PX as i32, hadal_engine::HEIGHT_PX as i32);

/// Whether `position` is on the playfield, or within `margin_px` of it.
#[inline]
pub(super) fn is_near_field(position: Vec2, margin_px: i32) -> bool {
    let margin = Vec2::px(margin_px, margin_px);
    position.is_inside(FIELD_MIN - margin, FIELD_MAX + margin)
}
