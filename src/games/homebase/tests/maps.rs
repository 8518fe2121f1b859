use super::super::map::{IMPASSABLE, LARGE, NAMES, SMALL, index};
use super::*;
use crate::scene::{Ground, Layout};

fn maps() -> impl Iterator<Item = &'static Map> {
    NAMES.iter().flat_map(|name| [LARGE.named(name), SMALL.named(name)])
}

fn large_maps() -> impl Iterator<Item = &'static Map> {
    NAMES.iter().map(|name| LARGE.named(name))
}

#[test]
fn the_files_are_squares_of_known_letters() {
    let files = LARGE.files.map(|files| (files, 30)).into_iter().chain(SMALL.files.map(|files| (files, 9)));
    for ((terrain, units), size) in files {
        for (file, letters) in [(terrain, ".%^~#Hh"), (units, ".SIGTsigt")] {
            assert_eq!(file.lines().map(str::len).collect::<Vec<_>>(), vec![size; size]);
            assert!(file.lines().flat_map(str::chars).all(|letter| letters.contains(letter)));
        }
        assert_eq!(["H", "h"].map(|base| terrain.matches(base).count()), [1, 1]);
    }
    assert!(large_maps().all(|map| map.layout == Layout::Grid { rows: 30, columns: 30 }));
}

#[test]
fn a_half_turn_swaps_the_sides() {
    for map in maps() {
        let half_turned = |cell| map.layout.opposite(cell);
        assert!(map.layout.cells().all(|cell| map.ground(cell) == map.ground(half_turned(cell))));
        assert_eq!(half_turned(map.bases[0]), map.bases[1]);
        for unit in &map.units {
            let twin = super::super::Unit::new(unit.side.other(), unit.kind, half_turned(unit.cell));
            assert!(map.units.contains(&twin), "{unit:?}");
        }
    }
}

#[test]
fn on_a_large_map_the_armies_start_more_than_twenty_steps_apart() {
    for map in large_maps() {
        let army = |side| map.units.iter().filter(move |unit| unit.side == side).map(|unit| unit.cell);
        let gaps = army(Side::First).flat_map(|red| army(Side::Second).map(move |blue| red.steps_to(blue)));
        assert!(gaps.min().unwrap() > 20);
    }
}

#[test]
fn every_map_has_every_terrain() {
    for map in maps() {
        for ground in [Ground::Grass, Ground::Forest, Ground::Hill, Ground::Water, Ground::Mountain] {
            assert!(map.layout.cells().any(|cell| map.ground(cell) == ground), "{ground:?}");
        }
    }
}

#[test]
fn on_a_large_map_each_side_has_garrisons_round_its_base_and_every_other_unit() {
    for map in large_maps() {
        let game = Homebase::on(CLASSIC, map, false);
        for side in Side::BOTH {
            for cell in map.bases[side.index()].neighbours() {
                assert_eq!(
                    game.unit_at(cell).map(|unit| (unit.side, unit.kind)),
                    Some((side, Kind::Garrison))
                );
            }
            for kind in Kind::BUILT {
                assert!(map.units.iter().any(|unit| (unit.side, unit.kind) == (side, kind)));
            }
        }
        assert!(map.units.iter().all(|unit| map.cost(unit.cell) != IMPASSABLE));
    }
}

/// So a new unit can march, wherever it appears.
#[test]
fn a_way_leads_to_both_bases_from_every_passable_cell() {
    for map in maps() {
        for cell in map.layout.cells().filter(|&cell| map.cost(cell) != IMPASSABLE) {
            assert!(Side::BOTH.iter().all(|&side| map.way_to_base(side)[index(cell)] < u16::MAX), "{cell}");
        }
    }
}

#[test]
fn the_option_picks_the_map() {
    for name in NAMES {
        let position = Position::new(&HOMEBASE, &[("map", name)], false).unwrap();
        assert_eq!(position.fact("bases")["red"], LARGE.named(name).bases[0].to_string());
    }
    assert!(Position::new(&HOMEBASE, &[("map", "moon")], false).is_err());
}
