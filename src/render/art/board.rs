//! The empty board, its coordinates and the marks of the last move.

use super::font::Pen;
use super::geometry::{HEXAGON, Plane, RING_WIDTH, RULER, SQUARE, bounds, is_map, polar, radius};
use super::{Drawing, Drawings, FAINT_INK, PAPER, terrain};
use crate::notation::Cell;
use crate::scene::{Ground, Layout, Mark, Scene};

/// A hexagon lies this far below its piece, which leaves room for its name.
const HEXAGON_DROP: f64 = 11.0;
const HIGHLIGHT: &str = "#ffe14d";
/// Sets the highlight off against pale ground.
const SHADE: &str = "#9a6400";

pub fn ground(scene: &Scene, drawings: &mut Drawings) -> String {
    match scene.layout {
        Layout::Grid { .. } => squares(scene, drawings),
        Layout::Hexagon { .. } => hexagons(scene),
        Layout::Rings { .. } => rings(Plane::of(scene)),
    }
}

/// What names the cells. It lies over the marks.
pub fn coordinates(plane: Plane) -> String {
    let layout = plane.layout;
    match layout {
        Layout::Grid { .. } => rulers(plane),
        Layout::Hexagon { .. } => {
            let pen = Pen { size: 18.0, colour: "#4a3520", bold: false };
            let name = |cell| {
                let (x, y) = plane.centre(cell);
                pen.centre(&cell.to_string(), x, y + 52.0)
            };
            layout.cells().map(name).collect()
        }
        Layout::Rings { rings, slots } => {
            let label = |size, colour, text: String, distance, slot| {
                let (x, y) = polar(distance, plane.bearing(slot));
                Pen { size, colour, bold: true }.centre(&text, x, y)
            };
            let rim = radius(layout, 1) + RING_WIDTH / 2.0 + 34.0;
            let number = |slot: u8| label(26.0, FAINT_INK, slot.to_string(), rim, slot.into());
            let letter = |ring| label(28.0, "#3a2a14", Cell::row_name(ring), radius(layout, ring), 0.5);
            let numbers: String = (1..=slots).map(number).collect();
            let letters: String = (1..=rings).map(letter).collect();
            format!(r#"<g class="margin">{numbers}</g>{letters}"#)
        }
    }
}

fn squares(scene: &Scene, drawings: &mut Drawings) -> String {
    let (rows, columns) = scene.layout.size();
    let (width, height) = (f64::from(columns) * SQUARE, f64::from(rows) * SQUARE);
    let base = if scene.ground.contains(&Ground::Grass) { Ground::Grass } else { Ground::Plain };
    let mut svg = format!(
        r##"<rect width="{width}" height="{height}" fill="{}" stroke="#232d45" stroke-width="12"/><rect width="{width}" height="{height}" fill="{0}"/>"##,
        terrain::colour(base)
    );
    let mut chequers = String::new();
    for cell in scene.layout.cells() {
        let (x, y) = Plane::of(scene).centre(cell);
        let ground = scene.ground_at(cell);
        if ground != base {
            svg += &drawings.place(Drawing::Terrain(ground), &format!("translate({x} {y})"));
        }
        if cell.row % 2 == cell.column % 2 {
            chequers += &format!("M{} {}h100v100h-100z", x - 50.0, y - 50.0);
        }
    }
    let across = (1..rows).map(|row| format!("M0 {}H{width}", f64::from(row) * SQUARE));
    let down = (1..columns).map(|column| format!("M{} 0V{height}", f64::from(column) * SQUARE));
    let lines: String = across.chain(down).collect();
    svg + &format!(
        r##"<path d="{chequers}" fill="#fff" opacity=".07"/><path d="{lines}" stroke="#101828" stroke-width="2" opacity=".22"/>"##
    )
}

/// The page keeps `columns` and `rows` in view as a map scrolls, so each has a backing. It also recolours what
/// stands in the `margin`, to suit a dark screen.
fn rulers(plane: Plane) -> String {
    let layout = plane.layout;
    let (rows, columns) = layout.size();
    let area = bounds(layout);
    let pen = Pen { size: if is_map(layout) { 28.0 } else { 18.0 }, colour: FAINT_INK, bold: true };
    let middle = |index: u8| plane.centre(Cell::new(index, index));
    let numbers = |y| (1..=columns).map(|n| pen.centre(&n.to_string(), middle(n).0, y)).collect::<String>();
    let letters = |x| (1..=rows).map(|n| pen.centre(&Cell::row_name(n), x, middle(n).1)).collect::<String>();
    let backing = |width: f64, height: f64| {
        format!(r#"<rect x="-{RULER}" y="-{RULER}" width="{width}" height="{height}" fill="{PAPER}"/>"#)
    };
    let near = -37.0;
    let depth = RULER - 6.0;
    let far = if is_map(layout) {
        numbers(f64::from(rows) * SQUARE - near) + &letters(f64::from(columns) * SQUARE - near)
    } else {
        String::new()
    };
    format!(
        r#"<g class="margin">{far}<g id="rows">{}{}</g><g id="columns">{}{}</g></g>"#,
        backing(depth, area.height),
        letters(near),
        backing(area.width, depth),
        numbers(near)
    )
}

fn hexagon(x: f64, y: f64, scale: f64) -> String {
    let (corner, edge) = (HEXAGON.0 * scale, HEXAGON.1 * scale);
    let (left, y) = (x - corner, y + HEXAGON_DROP);
    let half = corner / 2.0;
    format!(
        "M{left:.1} {y}l{half:.1}-{edge:.1}h{corner:.1}l{half:.1} {edge:.1}-{half:.1} {edge:.1}h-{corner:.1}z"
    )
}

fn hexagons(scene: &Scene) -> String {
    let mut frame = String::new();
    let mut cells = String::new();
    for cell in scene.layout.cells() {
        let (x, y) = Plane::of(scene).centre(cell);
        let ground = scene.ground_at(cell);
        // Three shades, so that no two neighbours are alike.
        let shade = (usize::from(cell.row) + usize::from(cell.column)) % 3;
        let colour = match ground {
            Ground::Plain => ["#efd9ae", "#e0c08b", "#cfa76f"][shade],
            Ground::Special => ["#bdd3ba", "#a9c5a8", "#95b697"][shade],
            _ => terrain::colour(ground),
        };
        let outline = hexagon(x, y, 1.0);
        cells += &format!(r#"<path d="{outline}" fill="{colour}"/>"#);
        frame += &outline;
    }
    format!(
        r##"<path d="{frame}" stroke="#5d4128" stroke-width="22"/><g stroke="#8a6a44" stroke-width="2.5">{cells}</g>"##
    )
}

/// A ring looks the same after each slot of a turn, so the page can turn it and put it back unseen.
fn rings(plane: Plane) -> String {
    let layout = plane.layout;
    let (rings, slots) = layout.size();
    let mut svg =
        format!(r##"<circle r="{:.1}" fill="#2b2f42"/>"##, radius(layout, 1) + RING_WIDTH / 2.0 + 8.0);
    for ring in 1..=rings {
        let middle = radius(layout, ring);
        let dots = |distance: f64, offset: f64| -> String {
            let spots = (1..=slots).map(|slot| polar(distance, plane.bearing(f64::from(slot) + offset)));
            spots.map(|(x, y)| format!("M{x:.1} {y:.1}h.1")).collect()
        };
        svg += &format!(
            r##"<g id="ring{ring}" fill="none"><circle r="{middle:.1}" stroke="{}" stroke-width="{}"/><path d="{}" stroke="#6b4e1f" stroke-width="14" opacity=".3"/><path d="{}{}" stroke="#fff6dc" stroke-width="6" opacity=".7"/></g>"##,
            ["#d3ab62", "#e6c98b"][usize::from(ring % 2)],
            RING_WIDTH - 6.0,
            dots(middle, 0.0),
            dots(middle - 32.0, 0.5),
            dots(middle + 32.0, 0.5),
        );
    }
    svg + r##"<path d="M0-52 11-11 52 0 11 11 0 52-11 11-52 0-11-11Z" fill="#e6c98b" opacity=".55"/>"##
}

/// A path round the origin, just inside a cell's edge.
pub fn outline(layout: Layout) -> String {
    match layout {
        Layout::Grid { .. } => "M-44-44H44V44H-44Z".to_owned(),
        Layout::Hexagon { .. } => hexagon(0.0, 0.0, 0.9),
        Layout::Rings { .. } => "M-43 0A43 43 0 0 0 43 0 43 43 0 0 0-43 0".to_owned(),
    }
}

pub fn mark(plane: Plane, mark: Mark, row: u8) -> String {
    let outline = outline(plane.layout);
    match mark {
        // Neighbours share a whole edge, so two outlines would read as one shape.
        Mark::Left if matches!(plane.layout, Layout::Hexagon { .. }) => {
            format!(r#"<circle r="17" fill="{HIGHLIGHT}" stroke="{SHADE}" stroke-width="4"/>"#)
        }
        Mark::Left => format!(
            r##"<path d="{outline}" fill="#fff" fill-opacity=".2" stroke="{SHADE}" stroke-width="8" stroke-dasharray="9 14"/><path d="{outline}" fill="none" stroke="{HIGHLIGHT}" stroke-width="4" stroke-dasharray="9 14"/>"##
        ),
        Mark::Arrived => format!(
            r##"<path d="{outline}" fill="#fff8d0" fill-opacity=".35" stroke="{SHADE}" stroke-width="9"/><path d="{outline}" fill="none" stroke="{HIGHLIGHT}" stroke-width="5"/>"##
        ),
        Mark::Taken => ["stroke=\"#fff\" stroke-width=\"15\"", "stroke=\"#d42f2f\" stroke-width=\"9\""]
            .map(|stroke| format!(r#"<path d="M-18-18 18 18M18-18-18 18" {stroke}/>"#))
            .concat(),
        Mark::Turned { clockwise } => turned_ring(plane, row, clockwise),
    }
}

/// A mark that fits the square of an emblem.
pub fn mark_emblem(plane: Plane, kind: Mark) -> String {
    match kind {
        Mark::Turned { .. } => format!(
            r#"<path d="M-48-28H48V28H-48Z" fill="{HIGHLIGHT}"/><path d="m-6-15 13 15-13 15" fill="none" stroke="{SHADE}" stroke-width="7"/>"#
        ),
        _ => format!(r#"<g transform="scale(.75)">{}</g>"#, mark(plane, kind, 0)),
    }
}

/// A bright band with arrowheads between the slots. The mark stands on the ring's first slot.
fn turned_ring(plane: Plane, ring: u8, clockwise: bool) -> String {
    let middle = radius(plane.layout, ring);
    let (_, slots) = plane.layout.size();
    let to_centre = -plane.centre(Cell::new(ring, 1)).1;
    let head = if clockwise { "m-6-15 13 15-13 15" } else { "m6-15-13 15 13 15" };
    // The last gap holds the ring's letter.
    let arrows: String = (1..slots)
        .map(|slot| plane.bearing(f64::from(slot) + 0.5))
        .map(|angle| format!(r#"<path transform="rotate({angle:.1})" d="M0-{middle:.1}{head}"/>"#))
        .collect();
    format!(
        r##"<g transform="translate(0 {to_centre:.1})" fill="none"><circle r="{middle:.1}" stroke="{HIGHLIGHT}" stroke-width="{}" opacity=".6"/><g stroke="{SHADE}" stroke-width="7">{arrows}</g></g>"##,
        RING_WIDTH - 6.0
    )
}
