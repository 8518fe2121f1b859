//! Each cheat that the format rules out, tried through the library and refused for the right reason.

mod common;

use common::cheats::*;
use common::games::{invitation, key, scripted, seal, start, with_field, with_seal};
use pbm::games::{ASTROLOGIC, DRAUGHTAGONS, WINDMILLS};
use pbm::log::{LogError, Relation};
use pbm::referee::{Match, Refusal};

#[track_caller]
fn assert_forged(log: &str, whose: &str) {
    let error = Match::verify(log).unwrap_err();
    assert!(
        matches!(error, LogError::Altered(why) if why.contains("signature") && why.contains(whose)),
        "{error}"
    );
}

#[track_caller]
fn assert_illegal(log: &str, at_turn: usize, by: u8, why: &str) {
    match Match::verify(log).unwrap_err() {
        LogError::IllegalTurn { turn, signer, reason, .. } => {
            assert_eq!((turn, signer), (at_turn, key(by).public()));
            assert!(reason.contains(why), "{reason}");
        }
        other => panic!("{other}"),
    }
}

#[test]
fn a_correctly_signed_illegal_move_names_its_turn_and_signer() {
    let game = draughtagons();
    assert_illegal(&forced(&game[0], "G7-E5", 1), 1, 1, "G7-E5");
    assert_illegal(&forced(&game[1], "A1-K11", 2), 2, 2, "A1-K11");
    assert_illegal(&forced(&game[1], "accept", 2), 2, 2, "no draw is on offer");
    // An honest-looking reply on top does not wash it clean, or take the blame.
    assert_illegal(&forced(forced(&game[1], "E5-G8", 2), "H8-G7", 1), 2, 2, "E5-G8");
}

#[test]
fn only_the_canonical_spelling_of_a_legal_move_is_legal() {
    for entry in [
        "e5xg7",
        "E5-G7",
        "E5xG07",
        "offer+E5xG7",
        "E5xG7+offer+offer",
        "E5xG7+",
        "E5xG7+D4-E5",
        "resign+offer",
    ] {
        assert_illegal(&forced(&draughtagons()[1], entry, 2), 2, 2, "");
    }
}

#[test]
fn nothing_may_follow_the_end() {
    assert_illegal(&forced(forced(&draughtagons()[1], "resign", 2), "F6-F5", 1), 3, 1, "game is over");
}

#[test]
fn an_edited_turn_breaks_a_signature() {
    let game = draughtagons();
    assert_forged(&edited(&game[4], |turns| turns.replace("D4-E5", "E4-F5")), "joined");
    // Black rewrites white's move, and signs the whole afresh.
    assert_forged(&forced(edited(&game[3], |turns| turns.replace("H7xF7", "H7-G6")), "D4-E5", 2), "started");
}

#[test]
fn a_dropped_turn_breaks_a_signature() {
    let game = draughtagons();
    assert_forged(&edited(&game[4], |turns| turns.replace(",D4-E5", "")), "joined");
    assert_forged(&edited(&game[4], |turns| turns.replace("G7-F6,E5xG7,", "")), "started");
}

#[test]
fn no_one_can_move_for_another() {
    let game = draughtagons();
    assert_forged(&forced(&game[2], "resign", 2), "started");
    assert_forged(&forced(&game[3], "resign", 1), "joined");
    assert!(matches!(game[2].play(&key(2), "resign", [0; 16]), Err(Refusal::NotYourTurn("white"))));
    assert!(matches!(game[2].play(&key(3), "resign", [0; 16]), Err(Refusal::NotYourSeat(_))));
}

#[test]
fn a_swapped_key_breaks_the_other_players_signature() {
    let game = draughtagons();
    let stolen_seat =
        with_seal(&game[3].to_string(), |bytes| bytes[GUEST_KEY].copy_from_slice(&public_bytes(3)));
    assert_forged(&forced(stolen_seat, "D4-E5", 3), "started");
    let stolen_game =
        with_seal(&game[2].to_string(), |bytes| bytes[CREATOR_KEY].copy_from_slice(&public_bytes(3)));
    assert_forged(&forced(stolen_game, "H7xF7", 3), "joined");
}

#[test]
fn a_borrowed_signature_holds_nowhere_else() {
    let game = draughtagons();
    let twin = scripted(&invitation(&DRAUGHTAGONS, 2), &["G7-F6", "resign"]);
    let borrow = |from: &Match| {
        let log = edited(&game[2], |_| "G7-F6,resign".to_owned());
        with_seal(&log, |bytes| {
            bytes[GUEST_SIGNATURE].copy_from_slice(&seal(&from.to_string())[GUEST_SIGNATURE])
        })
    };
    assert_forged(&borrow(&twin[2]), "joined");
    assert_forged(&borrow(&game[4]), "joined");
}

#[test]
fn a_weak_key_that_fits_any_signature_is_refused() {
    let mut identity = [0; 32];
    identity[0] = 1;
    let log = with_seal(&draughtagons()[2].to_string(), |bytes| {
        bytes[GUEST_KEY].copy_from_slice(&identity);
        bytes[GUEST_SIGNATURE].copy_from_slice(&[identity, [0; 32]].concat());
    });
    assert_forged(&log, "joined");
    assert!(hex::encode(identity).parse::<pbm::log::PublicKey>().is_err());
}

#[test]
fn an_invitation_cannot_be_altered() {
    let mut terms = invitation(&DRAUGHTAGONS, 1);
    terms.invited = Some(key(2).public());
    let log = start(&terms).to_string();
    assert_forged(&with_field(&log, 1, "draughtagons,men:9"), "started");
    assert_forged(&with_field(&log, 2, "00000000000000ff"), "started");
    assert_forged(&with_seal(&log, |bytes| bytes[0] ^= 0x10), "started");
    assert_forged(&with_seal(&log, |bytes| bytes[GUEST_KEY].copy_from_slice(&public_bytes(3))), "started");
    let uninvited = with_seal(&log, |bytes| {
        bytes[0] ^= 0x20;
        bytes.truncate(GUEST_KEY.start);
    });
    assert_forged(&uninvited, "started");
    assert_forged(&forced(forced(&log, "G7-F6", 1), "E5xG7", 3), "started");
}

#[test]
fn sealed_dice_cannot_be_opened() {
    let opened = with_seal(&windmills()[0].to_string(), |bytes| {
        bytes[0] = 0x04;
        bytes.drain(CREATOR_LINK..CREATOR_LINK + 16);
    });
    assert_forged(&opened, "started");
}

#[test]
fn join_comes_once_and_only_where_the_start_is_random() {
    let game = astrologic();
    assert_illegal(&forced(&game[1], "join", 1), 1, 1, "waits for a turn");
    assert_illegal(&forced(&game[2], "join", 2), 2, 2, "waits for a turn");
    assert_illegal(&forced(&windmills()[0], "join", 2), 1, 2, "waits for a turn");
    assert_illegal(&forced(&game[0], "A1-A5", 1), 1, 1, "join");
}

#[test]
fn a_second_answer_to_an_invitation_accuses_no_one() {
    let game = astrologic();
    for (guest, salt) in [(3, 22), (2, 23)] {
        let second = game[0].play(&key(guest), "join", [salt; 16]).unwrap();
        assert_eq!(second.log().relation_to(game[3].log()), Relation::Forks { entry: 1, signer: None });
    }
}

#[test]
fn joining_again_and_again_shows_the_guest_no_holes() {
    for salt in 0..5 {
        let joined = start(&invitation(&ASTROLOGIC, 1)).play(&key(2), "join", [salt; 16]).unwrap();
        let state = joined.view(Some(&key(2))).state();
        assert_eq!((&state["dice_pending"], &state["board"]), (&true.into(), &serde_json::json!({})));
    }
}

#[test]
fn a_false_link_breaks_a_signature() {
    let game = windmills();
    assert_forged(&with_seal(&game[5].to_string(), |bytes| bytes[CREATOR_LINK] ^= 1), "started");
    assert_forged(&with_seal(&game[4].to_string(), |bytes| bytes[GUEST_LINK] ^= 1), "started");
    // The guest draws the next link from another chain, and signs that properly.
    let other_chain = forced(with_seal(&game[3].to_string(), |bytes| bytes[GUEST_SALT] ^= 1), "E1", 2);
    assert_forged(&with_seal(&other_chain, |bytes| bytes[GUEST_SALT] ^= 1), "started");
    assert_forged(&other_chain, "started");
}

#[test]
fn forking_brings_no_second_roll_and_names_the_forker() {
    let game = windmills();
    let knights = |game: &Match| {
        let state = game.view(Some(&key(1))).state();
        state["board"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, piece)| *piece == "knight")
            .map(|(cell, _)| cell.clone())
            .collect::<Vec<_>>()
    };
    for other_move in ["E1+offer", "E2"] {
        let fork = game[3].play(&key(2), other_move, [0; 16]).unwrap();
        assert_eq!(knights(&fork), knights(&game[4]), "the roll must not depend on the move");
        assert_eq!(
            fork.log().relation_to(game[5].log()),
            Relation::Forks { entry: 4, signer: Some(key(2).public()) }
        );
    }
}

#[test]
fn only_the_next_mover_sees_a_pending_roll() {
    let game = &windmills()[2];
    let is_pending = |key| game.view(key).state()["dice_pending"] == true;
    let (creator, guest, stranger) = (key(1), key(2), key(3));
    assert_eq!(
        [None, Some(&guest), Some(&stranger), Some(&creator)].map(is_pending),
        [true, true, true, false]
    );
    assert_eq!(game.view(Some(&creator)).state()["code"], game.view(None).state()["code"]);
}

#[test]
fn no_preview_holds_an_unrevealed_link() {
    let (game, creator) = (windmills(), key(1));
    let link = &seal(&game[3].to_string())[CREATOR_LINK..][..16];
    let draft = game[2].draft(&creator, "A6").unwrap();
    let shown = format!("{} {} {draft:?}", game[2].view(Some(&creator)).state(), draft.view().state());
    assert!(
        !shown.contains(&hex::encode(link)) && !shown.contains(format!("{link:?}").trim_matches(['[', ']']))
    );
    assert_eq!(game[2].view(Some(&creator)).state()["log"], game[2].to_string());
    assert!(draft.view().state()["log"].is_null());
}

#[test]
fn two_games_with_one_seed_and_one_key_share_no_chain() {
    let terms = invitation(&WINDMILLS, 1);
    let anchor = |salt| {
        seal(&Match::start(&terms, &key(1), [salt; 16]).unwrap().to_string())[CREATOR_LINK..][..16].to_vec()
    };
    assert_ne!(anchor(1), anchor(2));
}

#[test]
fn a_hotseat_game_cannot_pass_for_a_real_one() {
    assert_eq!(hotseat().view(None).state()["mode"], "hotseat");
    assert_forged(&hotseat_as_two_player(), "started");
    let both_seats = Match::verify(&forced(&draughtagons()[1], "resign", 1)).unwrap_err();
    assert!(matches!(&both_seats, LogError::IllegalSetup(why) if why.contains("both seats")), "{both_seats}");
}

#[test]
fn a_key_that_has_not_signed_is_no_player() {
    let mut terms = invitation(&DRAUGHTAGONS, 1);
    terms.invited = Some(key(2).public());
    assert!(scripted(&terms, &["resign"])[1].view(None).state()["players"]["black"].is_null());
}

#[test]
fn changing_or_dropping_any_one_character_is_caught() {
    let log = windmills()[5].to_string();
    for (index, original) in log.char_indices() {
        let other = if original == 'A' { "B" } else { "A" };
        for replacement in [other, ""] {
            let damaged = [&log[..index], replacement, &log[index + 1..]].concat();
            let kind = Match::verify(&damaged).unwrap_err().kind();
            assert!(["no-log", "cut-off", "altered"].contains(&kind), "{kind}: {damaged}");
        }
    }
}
