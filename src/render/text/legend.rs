//! What the signs on a board mean, and where each side's pieces stand.

use std::collections::BTreeSet;

use super::{MARKED, Writer, ground_style, ground_symbol, is_map, style};
use crate::notation::Cell;
use crate::scene::{Ground, Look, Mark, Side};

/// A side with more pieces than this has them counted, and not listed.
const LONGEST_ROSTER: usize = 12;

impl Writer<'_> {
    /// Each kind of piece. Where pieces have strengths, one entry serves the same kind of both sides.
    fn pieces_legend(&mut self) {
        let scene = self.scene;
        if scene.strengths.is_empty() {
            let entry = |look: &&Look| (style(look), format!("{} {}", look.symbol, look.meaning));
            // A side whose pieces take up much of a line gets a line of its own.
            for looks in scene.legend.chunk_by(|one, next| one.side == next.side || scene.legend.len() < 8) {
                self.flow(looks.iter().map(entry), "   ");
            }
            return;
        }
        let entry = |look: &&Look| {
            let is_alike = |other: &Look| other.figure == look.figure;
            let symbols: String =
                scene.legend.iter().filter(|other| is_alike(other)).map(|other| other.symbol).collect();
            let mut units = scene.strengths.iter();
            let unit = units.find(|(cell, _)| scene.piece_at(**cell).is_some_and(is_alike));
            let strength = unit
                .map_or(String::new(), |(_, it)| format!(": movement {}, combat {}", it.movement, it.combat));
            ("", format!("{symbols} {}{strength}", look.kind()))
        };
        let kinds = scene.legend.iter().filter(|look| look.side != Some(Side::Second));
        self.flow(kinds.map(entry), "  ");
    }

    pub(super) fn legend(&mut self) {
        let scene = self.scene;
        self.pieces_legend();
        let grounds: BTreeSet<Ground> =
            scene.ground.iter().copied().filter(|ground| ground.is_terrain()).collect();
        let terrain = grounds.into_iter().map(|ground| {
            let cost = scene.cost_of(ground).map_or(String::new(), |cost| format!(" costs {cost}"));
            (ground_style(ground), format!("{} {}{cost}", ground_symbol(ground), ground.name()))
        });
        self.flow(terrain, "  ");
        let marks = scene.marks.values().map(|mark| match mark {
            Mark::Arrived if is_map(scene) => "<7 just arrived in column 7",
            Mark::Arrived => "[ ] just arrived",
            Mark::Left => "* just left",
            Mark::Taken => "x just taken",
            Mark::Turned { clockwise: true } => ">> just turned",
            Mark::Turned { clockwise: false } => "<< just turned",
        });
        self.flow(marks.collect::<BTreeSet<_>>().into_iter().map(|mark| (MARKED, mark.to_owned())), "   ");
    }

    /// A side's pieces that can move, kind by kind, with the cells that they stand on.
    pub(super) fn roster(&mut self, side: Side) {
        let scene = self.scene;
        let mobile = scene.strengths.iter().filter(|(_, strength)| strength.movement > 0);
        let units: Vec<(Cell, &Look)> = mobile
            .filter_map(|(&cell, _)| Some((cell, scene.piece_at(cell)?)))
            .filter(|(_, look)| look.side == Some(side))
            .collect();
        let mut kinds = Vec::new();
        for &look in scene.legend {
            let cells: Vec<String> =
                units.iter().filter(|(_, unit)| *unit == look).map(|(cell, _)| cell.to_string()).collect();
            match cells.len() {
                0 => {}
                count if units.len() > LONGEST_ROSTER => kinds.push(format!("  {}: {count}", look.symbol)),
                _ => kinds.push(format!("  {}: {}", look.symbol, cells.join(" "))),
            }
        }
        self.flow(kinds.into_iter().map(|kind| ("", kind)), "");
    }
}
