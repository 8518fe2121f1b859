//! Pictures and replay pages, read back without a browser. `tests/browser` plays the pages in one.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::common::armies::march_of_every_unit;
use pbm::game::{Game, Orders, Outcome, Phase, Rules, Side, Story};
use pbm::log::{Mode, SecretKey};
use pbm::notation::{Cell, Order};
use pbm::referee::{Invitation, Match};
use pbm::scene::{Action, Colour, Figure, Layout, Look, Scene};
use pbm::{games, render};
use roxmltree::{Document, Node};
use serde_json::Value;

/// A hotseat game of up to so many turns, each of one order that `choose` picks.
fn played(rules: &'static Rules, turns: usize, choose: impl Fn(&[Order], usize) -> Order) -> Match {
    let key = SecretKey::from_bytes([1; 32]);
    let mut invitation = Invitation::new(rules, [2; 8]);
    invitation.mode = Mode::Hotseat;
    let mut game = Match::start(&invitation, &key, [3; 16]).unwrap();
    for turn in 0..turns {
        let orders = game.view(None).position().orders();
        if !orders.is_empty() {
            game = game.play(&key, &choose(&orders, turn).to_string(), [3; 16]).unwrap();
        }
    }
    game
}

fn any(orders: &[Order], turn: usize) -> Order {
    orders[(turn * 7919 + 5) % orders.len()]
}

fn labels(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document.descendants().filter_map(|node| node.attribute("aria-label")).map(str::to_owned).collect()
}

/// The name and centre of each piece and fixture.
fn figures(svg: &str) -> Vec<(String, (f64, f64))> {
    let document = Document::parse(svg).unwrap();
    let definitions: HashMap<&str, Node> =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let figure = |node: Node| {
        let drawing = definitions[node.attribute("href")?.strip_prefix('#').unwrap()];
        let (x, y) = node.attribute("transform")?.split(['(', ')']).nth(1)?.split_once(' ')?;
        Some((drawing.attribute("aria-label")?.to_owned(), (x.parse().ok()?, y.parse().ok()?)))
    };
    document.descendants().filter_map(figure).collect()
}

fn film_of(page: &str) -> Value {
    data_of(page)["film"].take()
}

fn data_of(page: &str) -> Value {
    let data = page.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

/// The place and the drawing of each piece that a change of scene adds or takes away.
fn pieces_in(change: &Value) -> impl Iterator<Item = (usize, usize)> {
    let sprites = list(&change[0]).iter().map(|sprite| sprite.as_u64().unwrap() as usize);
    sprites.filter(|sprite| (sprite >> 16) % 3 == 2).map(|sprite| (sprite & 0xffff, (sprite >> 16) / 3))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_picture_has_every_piece_of_the_state_and_the_last_move() {
    for rules in games::ALL {
        let game = played(rules, 9, any);
        let name = rules.name();
        let svg = render::svg(&game.view(None).scene());
        let state = game.view(None).state();
        let drawn = figures(&svg);
        let board = state["board"].as_object().unwrap();
        assert!(!board.is_empty(), "{name}");
        for piece in board.values() {
            let expected = board.values().filter(|other| *other == piece).count();
            assert_eq!(drawn.iter().filter(|(name, _)| piece == name).count(), expected, "{name}: {piece}");
        }
        assert!(labels(&svg).iter().any(|label| label.starts_with("Last move: ")), "{name}");
        assert!(!svg.contains("<text"), "{name} would need a font");
    }
}

#[test]
fn the_last_move_is_marked_on_the_board() {
    for rules in games::ALL {
        let game = played(rules, 9, any);
        let uses = |scene| render::svg(&scene).matches("rotate(0.0)\"/>").count();
        assert!(uses(game.view(None).scene()) > uses(game.view(None).position().scene()), "{}", rules.name());
    }
}

static STONE: Look = Look::new("stone", "O", Figure::Disc, Colour::White);

fn centres(layout: Layout, cells: &[&str]) -> Vec<(f64, f64)> {
    let mut scene = Scene::new(layout, &[]);
    cells.iter().for_each(|cell| scene.put(cell.parse().unwrap(), &STONE));
    figures(&render::svg(&scene)).into_iter().map(|(_, centre)| centre).collect()
}

#[test]
fn hexagons_have_names_and_six_equal_neighbours() {
    let layout = Layout::Hexagon { edge: 6 };
    let names = labels(&render::svg(&Scene::new(layout, &[])));
    assert_eq!(names, layout.cells().map(|cell| cell.to_string()).collect::<Vec<_>>());

    let spots = centres(layout, &["F6", "E5", "E6", "F7", "G7", "G6", "F5"]);
    let (middle, above) = (spots[0], spots[1]);
    assert!(above.0 == middle.0 && above.1 < middle.1);
    for (x, y) in &spots[1..] {
        assert!(((x - middle.0).hypot(y - middle.1) - (middle.1 - above.1)).abs() < 1.0);
    }
}

#[test]
fn slots_run_clockwise_from_the_top_and_rings_inwards() {
    let spots = centres(Layout::Rings { rings: 4, slots: 16 }, &["A1", "A5", "A9", "B1"]);
    let radius = -spots[0].1;
    assert_eq!(spots[..3], [(0.0, -radius), (radius, 0.0), (0.0, radius)]);
    assert!(spots[3].0 == 0.0 && -spots[3].1 < radius);
}

#[test]
fn every_figure_is_its_own_and_tells_the_sides_apart_without_colour() {
    use Figure::*;
    let all = [Disc, Crown, DoubleCrown, Sun, Moon, Knight, Hole, Marble, Launcher, LoadedLauncher, Basket]
        .into_iter()
        .chain([Label, Marker, Scout, Soldier, Golem, Garrison, Base]);
    let mut seen = HashSet::new();
    for (figure, side) in all.flat_map(|figure| Side::BOTH.map(|side| (figure, side))) {
        let mut scene = Scene::new(Layout::Grid { rows: 1, columns: 1 }, &[]);
        scene
            .put(Cell::new(1, 1), Box::leak(Box::new(Look::new("piece", "7", figure, Colour::Red).of(side))));
        let svg = render::svg(&scene);
        assert!(Document::parse(&svg).is_ok() && !svg.contains('$'), "{figure:?}");
        assert!(seen.insert(svg), "{figure:?} of {side:?} looks like another");
    }
}

#[test]
fn long_text_wraps_and_loses_nothing() {
    for text in ["C3-C9+".repeat(60), "W".repeat(200), "né à ☀ ".repeat(60)] {
        let mut scene = Scene::new(Layout::Grid { rows: 0, columns: 0 }, &[]);
        scene.panel(None, text.clone());
        let lines = labels(&render::svg(&scene));
        assert!(lines.len() > 3 && lines.iter().all(|line| line.chars().count() < 100));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}

#[cfg(feature = "png")]
#[test]
fn a_png_draws_every_printable_character_in_its_own_way() {
    let mut seen = HashSet::new();
    for letter in (' '..='~').chain(['☀']) {
        let mut scene = Scene::new(Layout::Grid { rows: 0, columns: 0 }, &[]);
        scene.panel(None, letter.to_string());
        assert!(seen.insert(render::png(&scene).unwrap()), "{letter:?} looks like another");
    }
}

#[cfg(feature = "png")]
#[test]
fn a_png_of_each_game_is_fit_to_post() {
    for rules in games::ALL {
        let png = render::png(&played(rules, 9, any).view(None).scene()).unwrap();
        let picture = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
        let least = if rules.name() == "homebase" { 30 * 40 } else { 900 };
        assert!(picture.width() >= least, "{}", rules.name());
        assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()), "{}", rules.name());
    }
}

#[test]
fn a_page_holds_the_pieces_after_every_turn() {
    for rules in games::ALL {
        let game = played(rules, 30, any);
        let data = data_of(&render::html(&game.film(None)));
        let film = &data["film"];
        assert_eq!(list(&film["turns"]).len(), game.view(None).position().turns());

        let mut shown = BTreeSet::new();
        let mut apply = |change: &Value| {
            for (place, drawing) in pieces_in(change) {
                let drawing = data["props"]["drawings"][drawing].as_str().unwrap();
                let name = drawing.split_once(r#"aria-label=""#).unwrap().1;
                let place = &data["board"]["places"][place];
                let piece =
                    (name.split('"').next().unwrap(), place[0].as_i64().unwrap(), place[1].as_i64().unwrap());
                if !shown.remove(&piece) {
                    shown.insert(piece);
                }
            }
            shown.clone()
        };
        apply(&film["opening"]);
        for (index, turn) in list(&film["turns"]).iter().enumerate() {
            list(&turn["beats"]).iter().for_each(|beat| drop(apply(&beat[1])));
            let pieces = apply(&turn["last"]);
            let view = game.view_at(index + 1).unwrap();
            assert_eq!(pieces.len(), view.state()["board"].as_object().unwrap().len());
            let drawn = figures(&render::svg(&view.scene()));
            for (name, x, y) in pieces {
                let is_it = |(other, at): &(String, (f64, f64))| {
                    other == name && (at.0 - x as f64).hypot(at.1 - y as f64) < 1.0
                };
                assert!(drawn.iter().any(is_it), "{}, turn {}: {name}", rules.name(), index + 1);
            }
        }
    }
}

#[test]
fn a_page_names_nothing_outside_itself() {
    for rules in games::ALL {
        let page = render::html(&played(rules, 4, any).film(None));
        assert!(page.contains("default-src 'none'"));
        // A namespace is a name, and is never fetched.
        let page = page.replace("http://www.w3.org/2000/svg", "").replace(r##"href=\"#"##, "");
        for outside in ["://", "src=", "href=", "url(", "@import \""] {
            assert!(!page.contains(outside), "{} has {outside}", rules.name());
        }
    }
}

#[test]
fn a_page_of_large_armies_holds_only_the_pieces_that_each_action_changes() {
    let key = SecretKey::from_bytes([1; 32]);
    let mut game = played(&games::HOMEBASE, 0, any);
    for _ in 0..100 {
        game = game.play(&key, &march_of_every_unit(&game.view(None)), [3; 16]).unwrap();
    }
    let film = film_of(&render::html(&game.film(None)));
    assert_eq!(list(&film["turns"]).len(), 100);
    let beats: Vec<&Value> = list(&film["turns"]).iter().flat_map(|turn| list(&turn["beats"])).collect();
    assert!(beats.len() > 900, "{} actions", beats.len());
    // A move takes a piece from one place and adds it at another.
    assert_eq!(beats.iter().map(|beat| pieces_in(&beat[1]).count()).max(), Some(2));
}

#[test]
fn a_replay_counts_turns_and_not_the_entry_that_joins() {
    let [ann, bob] = [1, 2].map(|byte| SecretKey::from_bytes([byte; 32]));
    let invited = Match::start(&Invitation::new(&games::OFLAMERON, [2; 8]), &ann, [3; 16]).unwrap();
    let joined = invited.play(&bob, "join", [4; 16]).unwrap();
    let moved = joined.play(&ann, "E4", [3; 16]).unwrap();
    let game = moved.play(&bob, "E5", [4; 16]).unwrap();
    let film = film_of(&render::html(&game.film(None)));
    let headings: Vec<_> = list(&film["turns"]).iter().map(|turn| &turn["heading"]).collect();
    assert_eq!(headings, ["1. red E4", "2. blue E5"]);
    let dealt = game.view_at(0).unwrap().state()["board"].as_object().unwrap().len();
    assert_eq!(pieces_in(&film["opening"]).count(), dealt);
    assert_eq!(film["status"], "Turn 1: red to move.");
}

#[test]
fn a_flipped_board_is_turned_by_half_and_keeps_its_names() {
    let pairs = [
        (Layout::Grid { rows: 5, columns: 8 }, "A2", "E7"),
        (Layout::Hexagon { edge: 6 }, "A2", "K10"),
        (Layout::Rings { rings: 4, slots: 16 }, "B3", "B11"),
    ];
    for (layout, cell, opposite) in pairs {
        let mut scene = Scene::new(layout, &[]);
        scene.put(cell.parse().unwrap(), &STONE);
        let flipped = render::svg(&scene.clone().flipped());
        assert_eq!(figures(&flipped)[0].1, centres(layout, &[opposite])[0], "{layout:?}");
        assert_eq!(labels(&flipped), labels(&render::svg(&scene)));
    }
    let film = played(&games::DRAUGHTAGONS, 1, any).film(None);
    let height_of_a1 = |film| data_of(&render::html(&film))["board"]["places"][0][1].as_i64();
    assert!(height_of_a1(film.clone().flipped()) > height_of_a1(film));
}

#[cfg(feature = "png")]
#[test]
fn the_two_marks_of_a_draughtagons_step_stand_apart() {
    let game = played(&games::DRAUGHTAGONS, 1, |_, _| "G7-F6".parse().unwrap());
    let picture =
        resvg::tiny_skia::Pixmap::decode_png(&render::png(&game.view(None).scene()).unwrap()).unwrap();
    let is_yellow = |pixel: &resvg::tiny_skia::PremultipliedColorU8| {
        (pixel.red(), pixel.green(), pixel.blue()) == (0xff, 0xe1, 0x4d)
    };
    let rows = picture.pixels().chunks(picture.width() as usize).take(picture.height() as usize - 100);
    let yellow: Vec<usize> =
        (0..).zip(rows).filter(|(_, row)| row.iter().any(is_yellow)).map(|(y, _)| y).collect();
    let widest_gap = yellow.windows(2).map(|pair| pair[1] - pair[0]).max();
    assert!(widest_gap >= Some(12), "{widest_gap:?} pixels");
}

const MARKUP: &str = "</script><b>\"'&\u{7}";
static ODD: Look = Look::new(MARKUP, "<&>", Figure::Label, Colour::Purple);
static ODD_LEGEND: [&Look; 1] = [&ODD];
static SIXTH: Rules = Rules::new("sixth", MARKUP, [MARKUP, "other"], |_| Box::new(Sixth { is_over: false }));

/// A game that the renderers have never seen, and whose every word is markup.
#[derive(Clone)]
struct Sixth {
    is_over: bool,
}

impl Game for Sixth {
    fn phase(&self) -> Phase {
        if self.is_over { Phase::Over(Outcome::Won(Side::First)) } else { Phase::Turn(Side::First) }
    }

    fn orders(&self, list: &mut Orders) {
        list.add_word("drop");
    }

    fn play(&mut self, _: &Order, story: &mut Story) {
        self.is_over = true;
        story.note(|| MARKUP.to_owned());
        story.show(self, || Action::Appear(Cell::new(2, 5)));
    }

    fn explain(&self, _: &Order) -> String {
        "drop is the only move".to_owned()
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(Layout::Rings { rings: 2, slots: 5 }, &ODD_LEGEND);
        scene.panel(Some(&ODD), MARKUP.to_owned());
        if self.is_over {
            scene.put(Cell::new(2, 5), &ODD);
        }
        scene
    }

    fn ending(&self) -> String {
        MARKUP.to_owned()
    }

    fn advantage(&self) -> i32 {
        0
    }
}

#[test]
fn a_sixth_game_is_drawn_and_its_words_stay_text() {
    let game = played(&SIXTH, 1, any);
    let svg = render::svg(&game.view(None).scene());
    let words = MARKUP.replace('\u{7}', "\u{fffd}");
    assert!(labels(&svg).contains(&words));
    assert_eq!(figures(&svg).into_iter().map(|(name, _)| name).collect::<Vec<_>>(), [words]);

    let page = render::html(&game.film(None));
    assert!(!page.contains("<b>"));
    let film = film_of(&page);
    assert_eq!(film["turns"][0]["notes"][0], MARKUP);
    assert_eq!(film["turns"][0]["beats"][0][0]["is"], "appear");
    assert_eq!(film["ending"]["reason"], MARKUP);
}
