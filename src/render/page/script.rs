//! Scenes and actions as the data that a page plays. `script.js` has its types.
//!
//! Each scene is given as its difference from the one before, which keeps a long game small.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::notation::Cell;
use crate::render::art::geometry::{Plane, close_bounds, is_map, slot_angle};
use crate::render::art::{self, Drawing, Drawings, Layer, board};
use crate::scene::{Action, Animation, Figure, Film, Mark, Panel, Reel, Scene, Side};

/// A drawing at a place on a layer. It is one number, because sprites are most of a long game's page.
type Sprite = usize;

fn sprite(layer: Layer, place: usize, drawing: usize) -> Sprite {
    const LAYERS: usize = 3;
    const PLACES: usize = 1 << 16;
    (drawing * LAYERS + layer as usize) * PLACES + place
}

/// Writes for one board. Places and drawings are numbered as they are first mentioned.
pub struct Script {
    plane: Plane,
    drawings: Drawings,
    places: BTreeMap<Cell, usize>,
    shown: BTreeSet<Sprite>,
    panels: Option<Vec<Panel>>,
    /// The kinds of mark that have been shown, by what they mean.
    marks: BTreeMap<&'static str, Mark>,
}

impl Script {
    /// A script for scenes with this one's board.
    pub fn new(scene: &Scene) -> Self {
        let mut script = Self {
            plane: Plane::of(scene),
            drawings: Drawings::default(),
            places: BTreeMap::new(),
            shown: BTreeSet::new(),
            panels: None,
            marks: BTreeMap::new(),
        };
        script.path(&scene.layout.cells().collect::<Vec<_>>());
        script
    }

    /// Whether this script can go on with the scene.
    pub fn suits(&self, scene: &Scene) -> bool {
        self.plane == Plane::of(scene)
    }

    /// The empty board.
    pub fn board(&mut self, scene: &Scene) -> Value {
        let area = close_bounds(scene.layout);
        json!({
            "area": [area.left, area.top, area.width, area.height],
            "isMap": is_map(scene.layout),
            "ground": board::ground(scene, &mut self.drawings),
            "coordinates": board::coordinates(self.plane),
            "outline": board::outline(scene.layout),
            "places": self.places(),
        })
    }

    /// What the pieces and the terrain mean, and each kind of mark that has been shown so far.
    pub fn legend(&mut self, scene: &Scene) -> Value {
        let marks =
            self.marks.iter().map(|(&meaning, &mark)| (Drawing::MarkEmblem(mark), meaning.to_owned()));
        let lines = art::legend(scene).into_iter().chain(marks);
        lines.map(|(drawing, text)| json!([self.drawings.index(drawing), text])).collect()
    }

    /// The drawings that all written so far refers to, and the places that lie off the board.
    pub fn props(&self) -> Value {
        let mut outside = self.places();
        outside.drain(..self.plane.layout.cells().count());
        json!({"drawings": self.drawings.elements(self.plane).collect::<Vec<_>>(), "outside": outside})
    }

    /// A whole scene, from which the changes that follow start.
    pub fn still(&mut self, scene: &Scene) -> Value {
        self.shown.clear();
        self.panels = None;
        self.change(scene)
    }

    /// An animation, and the scene that it leads to.
    pub fn clip(&mut self, animation: &Animation, to: &Scene) -> Value {
        let opening = self.still(&animation.from);
        let beats = self.beats(&animation.beats);
        json!({"opening": opening, "beats": beats, "last": self.change(to)})
    }

    /// Adds a whole game to `json`, one turn at a time, since all its scenes together can be very large.
    pub fn write_film(&mut self, film: &Film, json: &mut String) {
        let ending = film.ending.as_ref();
        let ending =
            ending.map(|end| json!({"headline": end.headline, "reason": end.reason, "won": end.won}));
        let opening = self.still(&film.opening);
        let status = json!(film.status);
        *json += &inert(&format!(
            r#"{{"ending":{},"opening":{opening},"status":{status},"turns":["#,
            json!(ending)
        ));
        for (index, reel) in film.reels().enumerate() {
            *json += if index == 0 { "" } else { "," };
            *json += &inert(&self.turn(&reel).to_string());
        }
        *json += "]}";
    }

    fn turn(&mut self, reel: &Reel) -> Value {
        json!({
            "heading": reel.heading,
            "notes": reel.notes,
            "status": reel.status,
            "beats": self.beats(&reel.beats),
            "last": self.change(&reel.last),
        })
    }

    fn beats(&mut self, beats: &[(Action, Scene)]) -> Value {
        beats.iter().map(|(action, scene)| json!([self.action(action, scene), self.change(scene)])).collect()
    }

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
            let (x, y) = self.plane.centre(cell);
            let name = self.plane.layout.contains(cell).then(|| cell.to_string());
            places[index] =
                json!([x.round() as i32, y.round() as i32, self.plane.tilt(cell), cell.row, name]);
        }
        places
    }

    fn change(&mut self, scene: &Scene) -> Value {
        self.marks.extend(scene.marks.values().map(|&mark| (art::meaning_of(mark), mark)));
        let sprites: BTreeSet<Sprite> = art::sprites(scene)
            .map(|(layer, cell, drawing)| sprite(layer, self.place(cell), self.drawings.index(drawing)))
            .collect();
        // What leaves and what arrives make one list, since the page knows which it already shows.
        let mut change = vec![json!(sprites.symmetric_difference(&self.shown).collect::<Vec<_>>())];
        self.shown = sprites;
        if self.panels.as_ref() != Some(&scene.panels) {
            let line = |panel: &Panel| {
                let emblem = panel.emblem.map(|look| self.drawings.index(Drawing::Emblem(look)));
                let side = panel.emblem.and_then(|look| look.side).map(Side::index);
                json!([emblem, panel.text, side, panel.score, panel.is_drawn])
            };
            change.push(scene.panels.iter().map(line).collect());
            self.panels = Some(scene.panels.clone());
        }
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
                let slot = slot_angle(self.plane.layout);
                json!({"is": "turn", "ring": ring, "degrees": if *clockwise { slot } else { -slot }})
            }
            Action::Combat { cells, values, throws } => {
                json!({"is": "combat", "path": self.path(cells), "values": values, "throws": throws})
            }
        }
    }
}

/// With no `<` left, nothing in JSON can end the element that holds it.
pub(super) fn inert(json: &str) -> String {
    json.replace('<', "\\u003c")
}
