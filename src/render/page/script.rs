//! A film as the data that the page plays. `film.js` has its types.
//!
//! Each scene is given as its difference from the one before, which keeps a long game small.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::notation::Cell;
use crate::render::art::geometry::{bearing, centre, tilt};
use crate::render::art::{self, Drawing, Drawings, Layer, board};
use crate::scene::{Action, Figure, Film, Layout, Panel, Scene, Side};

/// A layer, the index of a place and the index of a drawing.
type Sprite = (Layer, usize, usize);

pub fn script(film: &Film, drawings: &mut Drawings) -> Value {
    let layout = film.opening.layout;
    let legend: Vec<_> = art::legend(&film.opening)
        .into_iter()
        .map(|(drawing, text)| (drawings.index(drawing), text))
        .collect();
    let mut writer =
        Writer { layout, drawings, places: BTreeMap::new(), shown: BTreeSet::new(), panels: &[] };
    let opening = writer.change(&film.opening);
    let mut turns = Vec::new();
    for reel in &film.reels {
        let beats: Vec<_> = reel
            .beats
            .iter()
            .map(|(action, scene)| (writer.action(action, scene), writer.change(scene)))
            .collect();
        turns.push(json!({"heading": reel.heading, "notes": reel.notes, "beats": beats, "last": writer.change(&reel.last)}));
    }
    json!({
        "scrolls": board::is_map(layout),
        "places": writer.places(),
        "legend": legend,
        "opening": opening,
        "turns": turns,
        "ending": film.ending.as_ref().map(|end| json!({"headline": end.headline, "reason": end.reason, "won": end.won})),
    })
}

struct Writer<'a> {
    layout: Layout,
    drawings: &'a mut Drawings,
    /// The index of each cell that has been mentioned.
    places: BTreeMap<Cell, usize>,
    shown: BTreeSet<Sprite>,
    panels: &'a [Panel],
}

impl<'a> Writer<'a> {
    fn place(&mut self, cell: Cell) -> usize {
        let next = self.places.len();
        *self.places.entry(cell).or_insert(next)
    }

    fn path(&mut self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.place(cell)).collect()
    }

    fn places(&self) -> Vec<Value> {
        let mut places = vec![Value::Null; self.places.len()];
        for (&cell, &index) in &self.places {
            let (x, y) = centre(self.layout, cell);
            let (x, y, tilt) = (x.round() as i32, y.round() as i32, tilt(self.layout, cell));
            places[index] = json!([x, y, tilt, cell.row, self.layout.contains(cell)]);
        }
        places
    }

    fn change(&mut self, scene: &'a Scene) -> Value {
        let sprites: BTreeSet<Sprite> = art::sprites(scene)
            .map(|(layer, cell, drawing)| (layer, self.place(cell), self.drawings.index(drawing)))
            .collect();
        // What leaves and what arrives make one list, since the page knows which it already shows.
        let mut change = vec![json!(sprites.symmetric_difference(&self.shown).collect::<Vec<_>>())];
        if scene.panels != self.panels {
            let line = |panel: &Panel| {
                json!([panel.emblem.map(|look| self.drawings.index(Drawing::Emblem(look))), panel.text])
            };
            change.push(scene.panels.iter().map(line).collect());
        }
        (self.shown, self.panels) = (sprites, &scene.panels);
        change.into()
    }

    fn marker(&mut self, side: Side, scene: &Scene) -> Option<usize> {
        let mut looks = scene.fixtures.iter().map(|fixture| fixture.look);
        let marker = looks.find(|look| look.figure == Figure::Marker && look.side == Some(side))?;
        Some(self.drawings.index(Drawing::Look(marker)))
    }

    fn action(&mut self, action: &Action, after: &Scene) -> Value {
        match action {
            Action::Step(cells) => json!({"is": "step", "path": self.path(cells)}),
            Action::Jump(cells) => json!({"is": "jump", "path": self.path(cells)}),
            Action::Slide(side, cells) => {
                json!({"is": "slide", "path": self.path(cells), "marker": self.marker(*side, after)})
            }
            Action::Appear(cell) => json!({"is": "appear", "place": self.place(*cell)}),
            Action::Remove(cell) => json!({"is": "remove", "place": self.place(*cell)}),
            Action::Fall(falls) => {
                let paths: Vec<_> = falls.iter().map(|&(from, to)| self.path(&[from, to])).collect();
                json!({"is": "fall", "paths": paths})
            }
            Action::Turn { ring, clockwise } => {
                let slot = bearing(self.layout, 2.0);
                json!({"is": "turn", "ring": ring, "degrees": if *clockwise { slot } else { -slot }})
            }
            Action::Combat { cells, values, throws } => {
                json!({"is": "combat", "path": self.path(cells), "values": values, "throws": throws})
            }
        }
    }
}
