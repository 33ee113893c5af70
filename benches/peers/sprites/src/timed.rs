//! The race by the clock, on this machine.

use race_track::{Cell, Heat, Lap, Options, Outcome, Table, figure, thread_time};

use crate::buffer::Buffer;
use crate::course::{Course, Frame, digest};
use crate::painters::{ENTRANTS, Painter, YARDSTICK};

fn paint(painter: &mut dyn Painter, frame: &Frame, screen: &mut [u32]) {
    painter.compose(frame);
    if painter.composed().is_none() {
        painter.deliver(screen);
    }
}

pub fn race(course: &Course, options: &Options) -> Outcome {
    let names: Vec<_> = ENTRANTS.iter().map(|&(name, _)| name).collect();
    let mut painters: Vec<_> = ENTRANTS
        .iter()
        .map(|(_, make)| (make(course, Buffer::screen()), Buffer::screen()))
        .collect();
    let mut table = Table::new(["sprites", "Hadal, µs"].iter().chain(&names[1..]).copied());
    let mut leads = Vec::new();
    for cell in options.cells() {
        let warm_up = course.warm_up(cell.cast);
        let length = options.length(if cell == Cell::HEADLINE { 8000 } else { 1500 });
        let heat = Heat::run(&names, length, |round, contender| {
            let (painter, screen) = &mut painters[contender];
            paint(&mut **painter, &warm_up, screen);
            let frame = course.frame(cell, round);
            let (ns, ()) = thread_time(|| paint(&mut **painter, &frame, screen));
            let picture = painter.composed().unwrap_or(screen);
            Lap { ns, result: (names[contender] != YARDSTICK).then(|| digest(picture)) }
        })
        .map_err(|error| format!("{cell}: {error}"))?;
        let ratios = (1..names.len()).map(|peer| heat.ratio(peer).to_string());
        table.row(cell.label(), [figure(heat.median_ns(0) / 1e3)].into_iter().chain(ratios));
        leads.push((cell, heat.least_ratio(1..names.len() - 1)));
    }
    println!("{table}");
    race_track::sprite_goals(&leads, 5.0, "");
    Ok(())
}
