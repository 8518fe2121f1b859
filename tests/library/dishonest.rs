//! Each cheat that the format rules out, tried through the library and refused for the right reason.

use crate::common::cheats::*;
use crate::common::games::{invitation, key, scripted, seal, start, with_field, with_seal};
use crate::common::person::{
    Person, notices, opened_draughtagons, refusal, sent, stripped, table, without_choices,
};
use pbm::games::{ASTROLOGIC, DRAUGHTAGONS, WINDMILLS};
use pbm::log::{LogError, Relation, RiderError};
use pbm::referee::{Comparison, ForkKind, Match, Refusal};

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
    assert!(matches!(&both_seats, LogError::IllegalSetup(why) if why.contains("both sides")), "{both_seats}");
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

fn riders_of(text: &str) -> &str {
    &text[stripped(text).len()..]
}

fn with_riders(text: &str) -> Match {
    let mut game = Match::verify(&stripped(text)).unwrap();
    assert_eq!(game.attach(riders_of(text)), []);
    game
}

#[track_caller]
fn assert_dropped(log: &str, riders: &str) {
    let mut game = Match::verify(&stripped(log)).unwrap();
    assert!(matches!(game.attach(riders)[..], [RiderError::False(_)]), "{riders}");
    assert_eq!(game.rider_text(), "");
}

#[track_caller]
fn assert_blames(one: &str, other: &str, cause: ForkKind, culprit: Option<u8>) {
    let Comparison::Forks(fork) = with_riders(one).compare(&with_riders(other)) else { panic!("no fork") };
    assert_eq!((fork.cause, fork.signer), (cause, culprit.map(|number| key(number).public())));
}

/// White's third turn with a line, with a resignation, as a request, and as an agreed take-back.
fn one_of_each_rider(seed: u64) -> [String; 4] {
    let turns = ["G7-F6", "E5xG7", "K7-K6"];
    let sit_down = || table(&invitation(&DRAUGHTAGONS, seed), &turns);
    let (ann, _, logs) = sit_down();
    let line = sent(ann.promise(&logs[3], "A5-A6,J7-J6"));
    let resignation = sent(sit_down().0.resign(&logs[3]));
    let (ann, bob, _) = sit_down();
    let request = sent(ann.take_back(&logs[3], "J7-J6"));
    let consent = sent(bob.agree(&request));
    [line, resignation, request, consent].map(|text| without_choices(&text))
}

fn with_a_choice(seed: u64) -> String {
    let (ann, _, logs) = table(&invitation(&DRAUGHTAGONS, seed), &["G7-F6", "E5xG7", "K7-K6"]);
    let text = sent(ann.promise(&logs[3], "A5-A6,J7-J6"));
    logs[3].clone() + &text[without_choices(&text).len()..]
}

#[test]
fn a_choice_holds_for_no_other_game_seat_entry_or_meaning() {
    let chosen = with_a_choice(1);
    assert_dropped(&with_a_choice(2), riders_of(&chosen));
    for forged in ["/play/1,3,", "/play/0,2,", "/play/0,4,", "/play/0,3,stays,"] {
        assert_dropped(&chosen, &riders_of(&chosen).replace("/play/0,3,", forged));
    }
}

#[test]
fn a_rider_holds_in_no_other_game() {
    for (ours, twins) in one_of_each_rider(1).iter().zip(one_of_each_rider(2)) {
        assert_dropped(&twins, riders_of(ours));
    }
}

#[test]
fn a_line_or_a_take_back_holds_at_no_other_position() {
    let [line, _, request, consent] = one_of_each_rider(1);
    let (_, _, elsewhere) =
        table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6", "E5xG7", "I7-I6", "B5-B6", "K7-K6"]);
    for riders in [&line, &request, &consent].map(|text| riders_of(text)) {
        assert_dropped(&elsewhere[3], riders);
        assert_dropped(&elsewhere[5], riders);
    }
    assert_dropped(&consent, &riders_of(&consent).replace("/3,K7-K6,", "/3,I7-I6,"));
    assert_dropped(&consent, &riders_of(&consent).replace("/3,K7-K6,", "/1,K7-K6,"));
}

#[test]
fn a_resignation_holds_for_no_other_seat_and_against_no_other_guest() {
    let [_, resignation, ..] = one_of_each_rider(1);
    assert_dropped(&resignation, &riders_of(&resignation).replace("resign/0", "resign/1"));
    let (_, _, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6"]);
    assert_dropped(&sent(Person::with_key(3).play(&logs[1], "E5xG7")), riders_of(&resignation));
}

#[test]
fn a_line_with_a_move_or_its_answer_changed_is_dropped() {
    let [line, ..] = one_of_each_rider(1);
    for (signed, forged) in [("J7-J6", "I7-I6"), ("A5-A6", "B5-B6"), ("J7-J6", "resign")] {
        assert_dropped(&line, &riders_of(&line).replace(signed, forged));
    }
}

#[test]
fn no_one_can_sign_a_line_for_the_other() {
    let (_, _, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6", "E5xG7", "K7-K6"]);
    let answered = forced(forced(&logs[3], "A5-A6", 2), "J7-J6", 2);
    let signature = hex::encode(&seal(&answered)[CREATOR_SIGNATURE]);
    assert_dropped(&logs[3], &format!("+rider/if/A5-A6,J7-J6,{signature},fin"));
}

#[test]
fn stripping_a_line_coaxes_out_no_second_answer() {
    let (ann, _, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &["A5-A6,J7-J6"]));
    let reply = forced(stripped(&moved), "A5-A6", 2);
    assert_eq!(refusal(ann.play(&reply, "I7-I6")), "promised");
    assert_eq!(refusal(ann.amend(&reply, "I7-I6")), "promised");
    assert_eq!(refusal(ann.take_back(&reply, "I7-I6")), "promised");
    ann.forget(&reply).unwrap();
    assert_eq!(refusal(ann.play(&reply, "I7-I6")), "promised");
}

#[test]
fn a_broken_promise_is_refused_and_names_the_one_who_broke_it() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &["A5-A6,J7-J6"]));
    let broken = forced(forced(stripped(&moved), "A5-A6", 2), "I7-I6", 1);
    assert_blames(&broken, &moved, ForkKind::BrokenPromise, Some(1));
    bob.open(&moved).unwrap();
    assert_eq!(refusal(bob.play(&broken, "B5-B6")), "fork");
}

#[test]
fn a_resignation_cannot_be_stripped_from_one_who_has_seen_it() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    let resigned = sent(ann.resign(&moved));
    bob.open(&resigned).unwrap();
    let played_on = forced(forced(&moved, "A5-A6", 2), "J7-J6", 1);
    for log in [&moved, &played_on] {
        let opened = bob.open(log).unwrap();
        assert_eq!(opened.view().state()["result"], "black");
        assert!(!notices(&opened).contains(&"fork"));
    }
}

#[test]
fn a_take_back_cannot_pass_for_agreed() {
    let [old, _, request, consent] = one_of_each_rider(1);
    let asking = riders_of(&request).strip_suffix(",fin").unwrap();
    let requests_signature = &asking[asking.len() - 128..];
    let opponents_last = hex::encode(&seal(&stripped(&old))[GUEST_SIGNATURE]);
    for signature in [requests_signature, &opponents_last] {
        assert_dropped(&request, &format!("{},{signature},fin", asking.replace("/ask/", "/agree/")));
    }
    // Nor can the opponent revive a branch that was never asked for.
    let consenting = riders_of(&consent).strip_suffix(",fin").unwrap();
    let consents_signature = &consenting[consenting.len() - 128..];
    assert_dropped(&consent, &riders_of(&consent).replace(requests_signature, consents_signature));

    assert_eq!(with_riders(&request).compare(&with_riders(&old)), Comparison::Requests { entry: 3 });
    assert_blames(&stripped(&consent), &old, ForkKind::SignedTwice, Some(1));
}

#[test]
fn the_opponents_line_on_the_new_branch_is_no_consent() {
    let (ann, bob, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6"]);
    let lined = sent(bob.play_if(&logs[1], "E5xG7", &["J7-J6,A5-A6"]));
    let old = sent(ann.play(&lined, "K7-K6"));
    bob.open(&old).unwrap();
    let request = sent(ann.take_back(&old, "J7-J6"));
    let answered = sent(Person::with_key(1).play(&lined, "J7-J6"));
    let dressed_up = forced(&answered, "I7-I6", 1) + riders_of(&request);
    assert_eq!(refusal(bob.play(&dressed_up, "B5-B6")), "takeback-request");
    assert_eq!(stripped(&bob.newest(&old)), old);
}

#[test]
fn a_consent_cannot_be_kept_until_the_game_goes_badly() {
    let [old, _, _, consent] = one_of_each_rider(1);
    let later = [
        "B5-B6", "J7-J6", "C5-C6", "I7-I6", "E1-F1", "G9-F9", "E2-F2", "G10-F10", "E3-F3", "G11-F11", "A5-A6",
    ];
    let signers = [2, 1].into_iter().cycle();
    let gone_on =
        later.into_iter().zip(signers).fold(stripped(&old), |log, (turn, signer)| forced(log, turn, signer));
    assert_blames(&consent, &gone_on, ForkKind::LateConsent, None);
}

#[test]
fn changing_or_dropping_any_one_character_of_a_rider_loses_that_rider_alone() {
    for text in one_of_each_rider(1).into_iter().chain([with_a_choice(1)]) {
        let (log, riders) = (Match::verify(&stripped(&text)).unwrap(), riders_of(&text));
        for (index, original) in riders.char_indices() {
            for replacement in [if original == '1' { "2" } else { "1" }, ""] {
                let mut game = log.clone();
                game.attach(&[&riders[..index], replacement, &riders[index + 1..]].concat());
                assert_eq!(game.rider_text(), "", "{index} of {riders}");
            }
        }
    }
}
