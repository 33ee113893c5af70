//! With the colour-blind option, enemy fire differs from the ship and its shots for every kind of
//! dichromat, by the simulation of Machado, Oliveira and Fernandes (2009).

use hadal::engine::input::Button as B;
use hadal::{Launch, Setup, Switch};

use crate::rig::stage;
use crate::sitting::Sitting;

pub type Matrix = [[f64; 3]; 3];

pub const EYES: [(&str, Matrix); 3] = [
    ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    ("tritanopia", [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
];
/// From linear sRGB, over the white point.
const TO_XYZ: Matrix = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
/// In CIELAB, leaving lightness out. About 2 is just noticeable.
pub const LEAST_DIFFERENCE: f64 = 30.0;

fn times(matrix: Matrix, colour: [f64; 3]) -> [f64; 3] {
    matrix
        .map(|row| row.iter().zip(colour).map(|(weight, part)| weight * part).sum::<f64>().max(0.0))
}

/// The mean a* and b* of `pixels`, as `eye` sees them.
pub fn tint(pixels: &[u32], eye: Matrix) -> [f64; 2] {
    let tints = pixels.iter().map(|pixel| {
        let linear = [16, 8, 0].map(|shift| (f64::from(pixel >> shift & 255) / 255.0).powf(2.2));
        let [x, y, z] = times(TO_XYZ, times(eye, linear)).map(f64::cbrt);
        [500.0 * (x - y), 200.0 * (y - z)]
    });
    tints
        .fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])
        .map(|it| it / pixels.len() as f64)
}

/// The pixels that holding `with` puts on screen, and holding `without` does not, in `columns`.
fn added(
    start: impl Fn(&mut Sitting),
    [with, without]: [&[B]; 2],
    columns: std::ops::Range<usize>,
) -> Vec<u32> {
    let [with, without] = [with, without].map(|buttons| {
        let mut sitting = Sitting::new();
        sitting.game.settings_mut().switches.flip(Switch::SafeBullets);
        start(&mut sitting);
        sitting.hold(buttons, 30);
        sitting.picture()
    });
    let field = (20 * 480..220 * 480).filter(|at| columns.contains(&(at % 480)));
    let pixels: Vec<_> = field.filter(|&at| with[at] != without[at]).map(|at| with[at]).collect();
    assert!(pixels.len() > 100, "{} pixels in {columns:?}", pixels.len());
    pixels
}

/// `setup` must leave the ship's half of the screen quiet for its first 131 ticks.
fn assert_unlike_the_ship_and_its_shots(bullets: &[u32], setup: Setup) {
    let start = |sitting: &mut Sitting| {
        sitting.game.launch(Launch::Run(setup));
        sitting.hold(&[], 101);
    };
    let friends = [
        ("hull", added(start, [&[], &[B::Right]], 40..100)),
        ("shots", added(start, [&[B::Z], &[]], 120..280)),
        ("focused shots", added(start, [&[B::Z, B::LeftShift], &[B::LeftShift]], 120..280)),
    ];
    for ((part, pixels), (name, eye)) in friends.iter().flat_map(|it| EYES.map(|eye| (it, eye))) {
        let ([a, b], [enemy_a, enemy_b]) = (tint(pixels, eye), tint(bullets, eye));
        let difference = (a - enemy_a).hypot(b - enemy_b);
        assert!(difference > LEAST_DIFFERENCE, "{setup:?}, {part}, {name}: {difference}");
    }
}

#[test]
fn enemy_fire_has_another_colour_than_each_ship_and_its_shots() {
    let bullets = added(|it| it.game.open_scene("lab").unwrap(), [&[B::X], &[]], 0..480);
    for ship in 0..3 {
        assert_unlike_the_ship_and_its_shots(&bullets, Setup { ship, ..stage(0) });
    }
}

#[test]
fn third_attack_of_the_fifth_stage_has_another_colour_than_the_minnow() {
    let (setup, mut sitting) = (Setup { attack: Some(2), ..stage(4) }, Sitting::new());
    sitting.game.launch(Launch::Run(setup));
    sitting.hold(&[], 600);
    // Away from a ship that holds its fire, the option changes only the enemy's bullets.
    let usual = sitting.picture();
    sitting.game.settings_mut().switches.flip(Switch::SafeBullets);
    let safe = sitting.picture();
    let field = (20 * 480..220 * 480).filter(|at| at % 480 >= 120);
    let bullets = Vec::from_iter(field.filter(|&at| safe[at] != usual[at]).map(|at| safe[at]));
    assert!(bullets.len() > 1000, "{} pixels", bullets.len());
    assert_unlike_the_ship_and_its_shots(&bullets, setup);
}
