//! A scene drawn in characters, as large as its area allows.

mod cells;
mod figures;
mod grid;
mod hexagon;
mod map;
mod rings;

pub use cells::Board;
pub use figures::badge;
pub use map::Camera;

use super::canvas::{Area, Canvas, wrap};
use super::column::Span;
use super::palette::ALERT;
use crate::scene::{Ground, Layout, Scene};

/// A grid with more rows or columns than this is a map, which scrolls.
const LARGEST_BOARD: u8 = 12;

pub fn is_map(layout: Layout) -> bool {
    matches!(layout, Layout::Grid { rows, columns } if rows.max(columns) > LARGEST_BOARD)
}

/// Each kind of piece and of terrain, with what it means.
pub fn legend(scene: &Scene, coloured: bool) -> Vec<(Span, String)> {
    // Two armies have the same kinds, so one side's will do.
    let looks =
        scene.legend.iter().filter(|look| scene.strengths.is_empty() || look.side == scene.legend[0].side);
    let mut entries: Vec<_> = looks.map(|look| (badge(look, coloured), look.meaning.to_owned())).collect();
    for ground in [Ground::Forest, Ground::Hill, Ground::Water, Ground::Mountain] {
        if scene.ground.contains(&ground) {
            let cost = scene.cost_of(ground).map_or(String::new(), |cost| format!(" costs {cost}"));
            entries.push((map::terrain_badge(ground), format!("{}{cost}", ground.name())));
        }
    }
    entries
}

impl Board<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Area, camera: &mut Camera) {
        canvas.within(area, |canvas| {
            let drawn = match self.scene.layout {
                layout if is_map(layout) || self.scene.has_terrain() => map::draw(self, canvas, camera),
                Layout::Grid { .. } => grid::draw(self, canvas),
                Layout::Hexagon { edge } => hexagon::draw(self, canvas, edge),
                Layout::Rings { rings, slots } => rings::draw(self, canvas, rings, slots),
            };
            if drawn.is_none() {
                let advice =
                    wrap("The board does not fit. Make the window 80 by 24 or larger.", area.width - 2);
                for (y, line) in (area.y..).zip(advice) {
                    canvas.text(area.x + 1, y, &line, ALERT);
                }
            }
        });
    }

    /// As [`Self::draw`], but a map is shrunk until all of it shows.
    pub fn draw_whole(&self, canvas: &mut Canvas, area: Area) {
        if is_map(self.scene.layout) && canvas.coloured {
            canvas.within(area, |canvas| map::overview(self.scene, canvas));
        } else {
            self.draw(canvas, area, &mut Camera::default());
        }
    }
}
