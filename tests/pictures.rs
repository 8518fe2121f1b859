//! Pictures and replay pages, read back without a browser. `tests/browser` plays the pages in one.

use std::collections::{BTreeSet, HashSet};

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
    let (key, mut invitation) = (SecretKey::from_bytes([1; 32]), Invitation::new(rules, [2; 8]));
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
    let figure = |node: Node| {
        let id = node.attribute("href")?.strip_prefix('#');
        let drawing = document.descendants().find(|node| node.attribute("id") == id).expect("a definition");
        let (x, y) = node.attribute("transform")?.split(['(', ')']).nth(1)?.split_once(' ')?;
        Some((drawing.attribute("aria-label")?.to_owned(), (x.parse().ok()?, y.parse().ok()?)))
    };
    document.descendants().filter_map(figure).collect()
}

fn film_of(page: &str) -> Value {
    let data = page.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_picture_has_every_piece_of_the_state_and_the_last_move() {
    for rules in games::ALL {
        let game = played(rules, 9, any);
        let (view, name) = (game.view(None), rules.name());
        let (svg, state) = (render::svg(&view.scene()), view.state());
        let (drawn, board) = (figures(&svg), state["board"].as_object().unwrap());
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
        assert!(picture.width() >= least && png.len() < 600_000, "{}", rules.name());
        assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()), "{}", rules.name());
    }
}

#[test]
fn a_page_holds_the_pieces_after_every_turn() {
    for rules in games::ALL {
        let game = played(rules, 30, any);
        let page = render::html(&game.film(None));
        let film = film_of(&page);
        assert_eq!(list(&film["turns"]).len(), game.view(None).position().turns());

        let mut shown = BTreeSet::new();
        let mut apply = |change: &Value| {
            for sprite in list(&change[0]).iter().filter(|sprite| sprite[0] == "pieces") {
                let name =
                    page.split_once(&format!(r#"id="d{}" role="img" aria-label=""#, sprite[2])).unwrap().1;
                let place = &film["places"][sprite[1].as_u64().unwrap() as usize];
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
            let (pieces, view) = (apply(&turn["last"]), game.view_at(index + 1).unwrap());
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
        assert!(page.contains("default-src 'none'") && page.contains("one key signs everything"));
        // A namespace is a name, and is never fetched.
        let page = page.replace("http://www.w3.org/2000/svg", "").replace("href=\"#", "");
        for outside in ["://", "src=", "href=", "url(", "@import"] {
            assert!(!page.contains(outside), "{} has {outside}", rules.name());
        }
    }
}

#[test]
fn the_longest_homebase_game_makes_a_small_page() {
    let peaceful = |orders: &[Order], turn| {
        let calm: Vec<_> = orders.iter().filter(|order| !order.to_string().contains('x')).copied().collect();
        any(&calm, turn)
    };
    let page = render::html(&played(&games::HOMEBASE, 400, peaceful).film(None));
    assert_eq!(list(&film_of(&page)["turns"]).len(), 400);
    assert!(page.len() < 400_000, "{} bytes", page.len());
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
