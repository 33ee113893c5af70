//! The spawn lab: throws bullets by the thousand, and shows what that costs.

use hadal_engine::math::{Fx, Vec2, px};
use hadal_engine::profile::RING_FRAMES;

use super::{Handoff, Scene, SceneId};
use crate::assets::Clip;
use crate::run::{Context, Drive};
use crate::sim::{Command, LAB_NOZZLE, LabInput};
use crate::ui::Session;
use crate::ui::controls::{DeviceInUse, Input};
use crate::view::{self, Canvas, Ink, Pen, colour};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::clear_run };

const AIM_SPEED: Fx = px(4);
const BAR_PX: i32 = 14;
const GRAPH_HEIGHT_PX: i32 = 36;

fn enter(session: &mut Session, _: Handoff, _: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Lab);
    session.run.clear();
    session.pages.lab_target = Vec2::px(300, 143);
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let [x, y] = input.commands.direction();
    let steered = session.pages.lab_target + Vec2::px(x, y) * AIM_SPEED;
    let target =
        input.pointer.filter(|it| input.pointer_moved && it.pixel().1 >= BAR_PX).unwrap_or(steered);
    session.pages.lab_target = target.clamp(Vec2::ZERO, Vec2::px(479, 271));

    let [streams, bursts] = [Command::Fire, Command::Bomb].map(|it| input.commands.has(it));
    let bursts = bursts || input.click.is_some_and(|(_, y)| y < BAR_PX);
    session.run.advance(Drive::Lab(LabInput { target, streams, bursts }), cx);
    if input.pause_pressed() {
        super::back_to_title(session, cx);
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    view::draw_bullets(session.run.sim(), canvas);
    canvas.clip(Clip::ShipMinnow, LAB_NOZZLE);
    canvas.clip(Clip::Reticle, session.pages.lab_target);
    canvas.fill([0, 0, 480, BAR_PX], colour::NAVY);
    let help = match session.controls.device() {
        DeviceInUse::Touch => "Hold anywhere: a stream      Touch this bar: 1,000 at once",
        _ => "Hold fire: a stream      Bomb: 1,000 at once      Pause: leave",
    };
    canvas.text(Pen::small(Ink::White).centred(), 240, 2, help);

    let pool = session.run.sim().bullets().usage();
    canvas.fill([0, 224, 480, 48], colour::NAVY);
    canvas.text(
        Pen::small(Ink::White),
        8,
        229,
        format_args!("Pool {} / {}", pool.alive, pool.capacity),
    );
    canvas.gauge([8, 243, 110, 6], pool.alive, pool.capacity, colour::CYAN);
    canvas.text(Pen::small(Ink::Cyan), 8, 255, format_args!("Spawned {}", pool.spawned));
    canvas.text(
        Pen::small(if pool.refused > 0 { Ink::Gold } else { Ink::White }),
        132,
        229,
        format_args!("Refused {}", pool.refused),
    );
    let allocations = canvas.allocations;
    canvas.text(
        Pen::small(if allocations > 0 { Ink::Red } else { Ink::White }),
        132,
        255,
        format_args!("Allocations {allocations}"),
    );
    draw_graph(canvas);
}

/// The last two seconds' frame times, scaled to the slowest.
fn draw_graph(canvas: &mut Canvas<'_>) {
    let (left, floor) = (472 - RING_FRAMES as i32, 267);
    let frames = canvas.profiler.recent().map(|frame| frame.total_us());
    let (last_us, most_us) =
        (frames.clone().next_back().unwrap_or(0), frames.clone().max().unwrap_or(0));
    canvas
        .fill([left, floor - GRAPH_HEIGHT_PX, RING_FRAMES as i32, GRAPH_HEIGHT_PX], colour::BLACK);
    for (x, frame_us) in (left..).zip(frames) {
        let height =
            (u64::from(frame_us) * GRAPH_HEIGHT_PX as u64 / u64::from(most_us.max(1))) as i32;
        canvas.fill([x, floor - height, 1, height], colour::GREEN);
    }
    canvas.text(Pen::small(Ink::White).right(), left - 6, 229, format_args!("Frame {last_us} us"));
    canvas.text(Pen::small(Ink::Cyan).right(), left - 6, 242, format_args!("Worst {most_us} us"));
    canvas.text(Pen::small(Ink::Grey).right(), left - 6, 255, "of 16667 us");
}
