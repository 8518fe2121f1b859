//! A move drawn over the position that it starts from.

use super::geometry::{Plane, polar, radius};
use crate::notation::Path;
use crate::scene::{Controls, Layout, Scene};

/// The two kinds differ in more than their colours.
#[derive(Debug, Clone, Copy)]
pub enum Tone {
    Advised,
    Faulted,
}

type Point = (f64, f64);

/// How far from the middle of its row a marker's way is drawn, so that the row can be read.
const BESIDE_THE_ROW: f64 = 44.0;

pub fn arrow(scene: &Scene, path: &Path, tone: Tone) -> String {
    let plane = Plane::of(scene);
    let mut cells: Vec<_> = path.steps().iter().map(|step| step.cell).collect();
    // A piece that is taken where it stands is named last. The last cell of a jump is empty.
    let victim = path.target().filter(|&cell| cell != path.start() && scene.piece_at(cell).is_some());
    cells.truncate(cells.len() - usize::from(victim.is_some()));
    let centres: Vec<Point> = cells.iter().map(|&cell| plane.centre(cell)).collect();
    let mut shape = match (&centres[..], scene.layout) {
        (&[(x, y)], _) => format!("M{:.0} {y:.0}a36 36 0 1 0 72 0a36 36 0 1 0-72 0", x - 36.0),
        (_, Layout::Rings { .. }) => shaft_and_head(&along_the_ring(plane, path)),
        _ if scene.controls == Controls::Slider => shaft_and_head(&beside_the_row(&centres)),
        _ if victim.is_none() && path.target().is_some() => shaft_and_head(&in_hops(&centres)),
        _ => shaft_and_head(&centres),
    };
    if let Some((x, y)) = victim.map(|cell| plane.centre(cell)) {
        shape += &format!("M{:.0} {:.0}l52 52m0-52-52 52", x - 26.0, y - 26.0);
    }
    let (name, colour, width, dashes) = match tone {
        Tone::Advised => ("advised", "#0b8a3e", 16, "none"),
        Tone::Faulted => ("faulted", "#d42f2f", 11, "8 19"),
    };
    format!(
        r##"<g class="{name}" fill="none"><path d="{shape}" stroke="#fff" stroke-width="{}"/><path d="{shape}" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/></g>"##,
        width + 9
    )
}

/// The shorter way round, from the path's first slot to its last.
fn along_the_ring(plane: Plane, path: &Path) -> Vec<Point> {
    let [from, to] = [path.start(), path.end()].map(|cell| plane.bearing(cell.column.into()));
    let sweep = (to - from + 180.0).rem_euclid(360.0) - 180.0;
    let distance = radius(plane.layout, path.start().row);
    fractions().map(|along| polar(distance, from + sweep * along)).collect()
}

/// Each jump is a bow, which leaves the piece that is taken in sight.
fn in_hops(landings: &[Point]) -> Vec<Point> {
    let hop = |leg: &[Point]| {
        let (from, to) = (leg[0], leg[1]);
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        fractions().map(move |along| {
            let aside = along * (1.0 - along);
            (from.0 + along * dx + aside * dy, from.1 + along * dy - aside * dx)
        })
    };
    landings.windows(2).flat_map(hop).collect()
}

/// From 0 to 1, in steps that are fine enough for a curve.
fn fractions() -> impl Iterator<Item = f64> {
    (0..=12).map(|step| f64::from(step) / 12.0)
}

/// The way out runs above the row, and the way back below it.
fn beside_the_row(centres: &[Point]) -> Vec<Point> {
    let legs = centres.windows(2).zip([-BESIDE_THE_ROW, BESIDE_THE_ROW]);
    legs.flat_map(|(leg, offset)| leg.iter().map(move |&(x, y)| (x, y + offset))).collect()
}

fn shaft_and_head(points: &[Point]) -> String {
    const BARB: f64 = 24.0;
    let [.., before, (x, y)] = *points else { return String::new() };
    let length = (x - before.0).hypot(y - before.1).max(1.0);
    let (dx, dy) = (BARB * (x - before.0) / length, BARB * (y - before.1) / length);
    let through = |points: &[Point]| {
        let pairs: Vec<String> = points.iter().map(|(x, y)| format!("{x:.0} {y:.0}")).collect();
        format!("M{}", pairs.join(" "))
    };
    through(points) + &through(&[(x - dx + dy, y - dy - dx), (x, y), (x - dx - dy, y - dy + dx)])
}
