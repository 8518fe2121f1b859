//! The packed spelling: its size, and that it is one text for one meaning.

use crate::common::games::{invitation, random_logs, scripted, seal, with_field, with_seal};
use pbm::games::{self, DRAUGHTAGONS, WINDMILLS};
use pbm::referee::Match;

#[test]
fn draughtagons_takes_at_most_five_and_a_half_bits_a_turn_and_340_fixed_characters() {
    let long_games = (0..).map(|seed| random_logs(&DRAUGHTAGONS, seed, 200).pop().unwrap());
    let mut all = Vec::new();
    for game in long_games.filter(|game| game.log().entries().len() == 200).take(30) {
        let packed = game.packed();
        let rank_bytes = seal(&packed).len() - seal(&game.log().to_string()).len();
        all.push(rank_bytes as f64 * 8.0 / 200.0);
        assert!(packed.len() - rank_bytes * 4 / 3 <= 340, "{packed}");
    }
    assert!(all.iter().all(|&bits| bits <= 5.5), "{all:?}");
}

#[test]
fn every_log_of_every_game_converts_both_ways() {
    for &rules in games::ALL {
        for game in random_logs(rules, 3, 24) {
            let (readable, packed) = (game.log().to_string(), game.packed());
            assert!(packed.contains(&format!("/packed:{}/", game.log().entries().len())));
            let unpacked = Match::verify(&packed).unwrap();
            assert_eq!((unpacked.log().to_string(), unpacked.packed()), (readable, packed));
        }
    }
}

#[test]
fn offers_and_endings_survive_packing() {
    for turns in [
        &["A1+offer", "B1", "A2+offer", "B2+offer", "accept"][..],
        &["A1", "B1+offer", "resign"],
        &["resign"],
    ] {
        let game = scripted(&invitation(&WINDMILLS, 1), turns).pop().unwrap();
        assert_eq!(Match::verify(&game.packed()).unwrap().log().entries(), turns);
    }
}

#[test]
fn a_turn_added_to_an_unpacked_log_packs_like_any_other() {
    let logs = random_logs(&DRAUGHTAGONS, 5, 41);
    let entry = &logs[41].log().entries()[40];
    let answer = Match::verify(&logs[40].packed())
        .unwrap()
        .play(&crate::common::games::key(1), entry, [0; 16])
        .unwrap();
    assert_eq!(answer.packed(), logs[41].packed());
}

#[test]
fn no_other_bytes_or_count_give_the_same_game() {
    let game = random_logs(&DRAUGHTAGONS, 4, 30).pop().unwrap();
    let (packed, fixed) = (game.packed(), seal(&game.log().to_string()).len());
    let mut others = vec![
        with_seal(&packed, |bytes| bytes.push(0)),
        with_seal(&packed, |bytes| bytes.truncate(bytes.len() - 1)),
    ];
    others.extend(
        ["packed:29", "packed:31", "packed:030", "packed:+30", "packed:", "packed:4003"]
            .map(|count| with_field(&packed, 3, count)),
    );
    for bit in 8 * fixed..8 * seal(&packed).len() {
        others.push(with_seal(&packed, |bytes| bytes[bit / 8] ^= 1 << (bit % 8)));
    }
    for other in others {
        assert_eq!(Match::verify(&other).unwrap_err().kind(), "altered", "{other}");
    }
}

#[test]
fn a_log_is_readable_up_to_1900_characters_and_packed_beyond() {
    let logs =
        (0..).map(|seed| random_logs(&DRAUGHTAGONS, seed, 280)).find(|logs| logs.len() == 281).unwrap();
    for game in &logs[200..] {
        let readable = game.log().to_string();
        assert_eq!(game.to_string(), if readable.len() <= 1900 { readable } else { game.packed() });
    }
    assert!(!logs[200].to_string().contains("packed") && logs[280].to_string().contains("packed"));
}

#[test]
fn no_log_holds_a_sign_that_chat_would_mangle() {
    for &rules in games::ALL {
        let game = random_logs(rules, 6, 30).pop().unwrap();
        for text in [game.log().to_string(), game.packed()] {
            assert!(
                text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/,:-".contains(&byte))
                    && !text.contains("--")
            );
        }
    }
}
