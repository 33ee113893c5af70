//! Animation clips. Every sprite has a default clip of its own name, and may have more.

use std::collections::BTreeMap;

use hadal_pack::Name;
use hadal_pack::clips::{Clip, ClipId, Clips, MAX_CLIPS};

use crate::names::{at_most, check_name};
use crate::{Diagnostics, Fields, PartWriter, Place, SourceFile, Value, append};

const DEFAULT_HOLD_TICKS: u8 = 6;
const MAX_STEPS: usize = 256;

/// A clip whose `next` has yet to be looked up.
#[derive(Clone)]
pub struct ClipSource {
    name: String,
    sprite: Name,
    place: Place,
    steps: Vec<u8>,
    hold_ticks: u8,
    looping: bool,
    next: Option<Value>,
}

impl ClipSource {
    /// The clip of a sheet that no entry describes.
    pub fn still(file: &SourceFile) -> Self {
        Self {
            name: file.name().to_owned(),
            sprite: Name::of(file.name()),
            place: file.place.clone(),
            steps: vec![0],
            hold_ticks: DEFAULT_HOLD_TICKS,
            looping: true,
            next: None,
        }
    }

    fn read(name: String, sprite: &str, frames: Frames<'_>, fields: &mut Fields<'_>) -> Self {
        let last = (frames.count - 1) as u8;
        let most = if frames.later_picture.is_some() { u8::MAX } else { last };
        let mut steps: Vec<u8> = (0..=last).collect();
        if let Some(listed) = fields.value("frames").map(Value::list) {
            if (1..=MAX_STEPS).contains(&listed.len()) {
                let step = |step: &Value| step.integer(0..=most, fields.diagnostics).unwrap_or(0);
                steps = listed.iter().map(step).collect();
            } else {
                fields.error("frames", format!("`frames` must list 1 to {MAX_STEPS} frames"));
            }
        }
        if let Some(picture) = frames.later_picture
            && let Some(lacking) = steps.iter().find(|&&step| step > last)
        {
            let cause = format!("this has no frame {lacking} for `{name}`, so its last is shown");
            fields.diagnostics.warning(picture, cause);
            steps.iter_mut().for_each(|step| *step = last.min(*step));
        }
        let hold_ticks = fields.integer("hold", 1..=u8::MAX).unwrap_or(DEFAULT_HOLD_TICKS);
        let next = fields.value("next").cloned();
        let looping = fields.flag("loop").unwrap_or(next.is_none());
        if looping && next.is_some() {
            fields.error("next", "a clip that loops never reaches `next`; set `loop = false`");
        }
        let place = fields.place().clone();
        Self { name, sprite: Name::of(sprite), place, steps, hold_ticks, looping, next }
    }
}

/// The frames that a sheet has.
#[derive(Clone, Copy)]
pub struct Frames<'a> {
    pub count: usize,
    /// Its picture, if a later layer than its entry's has put that in. The game may have gained frames
    /// since the picture was drawn.
    pub later_picture: Option<&'a Place>,
}

/// Has a default clip stand in for each further clip of the `replaced` entry that `sprite` has lost,
/// since the game's own breeds may show it.
pub fn stand_in(sprite: &str, replaced: &Value, all: &mut Vec<ClipSource>) {
    let Some(further) = replaced.get("clips") else { return };
    let Some(first) = all.iter().rposition(|clip| clip.name == sprite) else { return };
    for (name, _) in further.entries(&mut Diagnostics::default()) {
        let name = format!("{sprite}.{name}");
        if all[first..].iter().all(|clip| clip.name != name) {
            all.push(ClipSource { name, ..all[first].clone() });
        }
    }
}

/// Adds the clips in the entry of `sprite`.
pub fn read(sprite: &str, frames: Frames<'_>, entry: &mut Fields<'_>, all: &mut Vec<ClipSource>) {
    all.push(ClipSource::read(sprite.to_owned(), sprite, frames, entry));
    let Some(further) = entry.value("clips") else { return };
    for (name, value) in further.entries(entry.diagnostics) {
        check_name(name, &value.place, entry.diagnostics);
        let mut fields = value.fields(entry.diagnostics);
        all.push(ClipSource::read(format!("{sprite}.{name}"), sprite, frames, &mut fields));
    }
}

/// Links the clips and writes their tables.
pub fn write(
    sources: &[ClipSource],
    rules: &mut PartWriter,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<String, ClipId> {
    let mut sorted = at_most(MAX_CLIPS, "clips", sources, |clip| &clip.place, diagnostics);
    sorted.sort_by_cached_key(|clip| Name::of(&clip.name));
    for [a, b] in sorted.array_windows() {
        if Name::of(&a.name) == Name::of(&b.name) {
            let cause = format!("`{}` has the same id as `{}`; rename it", b.name, a.name);
            diagnostics.error(&b.place, cause);
        }
    }
    let ids: BTreeMap<String, ClipId> =
        sorted.iter().zip(0..).map(|(clip, id)| (clip.name.clone(), ClipId(id))).collect();
    let (mut clips, mut steps) = (Vec::new(), Vec::new());
    for clip in sorted {
        let next = clip.next.as_ref().and_then(|next| next.one_of("clip", &ids, diagnostics));
        clips.push(Clip {
            name: Name::of(&clip.name),
            sprite: clip.sprite,
            steps: append(&mut steps, clip.steps.iter().copied()),
            next: next.copied().unwrap_or(ClipId::NONE),
            hold_ticks: clip.hold_ticks,
            looping: clip.looping.into(),
        });
    }
    rules.table(&clips);
    rules.section(Clips::STEPS_TAG, &steps);
    ids
}
