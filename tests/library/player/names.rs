//! Names that travel with a game's first messages, and friends with several keys.

use pbm::games::{ASTROLOGIC, WINDMILLS};
use pbm::player::Change;
use pollster::block_on;

use crate::common::games::{invitation, key};
use crate::common::person::{Answer, Person, pasted, sent, stripped};

fn called(name: &str, number: u8) -> Person {
    let person = Person::with_key(number);
    block_on(person.player.set_own_name(name)).unwrap();
    person
}

fn shown(person: &Person, number: u8) -> Option<String> {
    block_on(person.player.contacts()).unwrap().shown_name(key(number).public())
}

fn invite(host: &Person, seed: u64) -> String {
    let started = sent(host.start(&invitation(&WINDMILLS, seed)));
    sent(host.play(&started, "A1"))
}

fn riders_of(text: &str) -> &str {
    &text[stripped(text).len()..]
}

fn someone_else(name: &str, number: u8) -> Option<String> {
    Some(format!("{name} (someone else, {})", &key(number).public().to_string()[..8]))
}

#[test]
fn a_name_goes_with_two_entries_of_its_owner_and_with_no_others() {
    let people = [called("Ann", 1), called("Zoë", 2)];
    let mut texts = vec![sent(people[0].start(&invitation(&WINDMILLS, 1)))];
    for (index, turn) in ["A1", "E6", "A6", "E1", "B3", "D2"].into_iter().enumerate() {
        texts.push(sent(people[index % 2].play(&texts[index], turn)));
    }
    let name_in = |text: &String| riders_of(text).split(',').next().unwrap().replace("+rider/name/", "");
    let names: Vec<String> = texts.iter().map(name_in).collect();
    assert_eq!(names, ["416e6e", "416e6e", "5a6fc3ab", "416e6e", "5a6fc3ab", "", ""]);
    assert_eq!(riders_of(&texts[1]).len(), 31);
    assert_eq!(shown(&people[0], 2).unwrap(), "Zoë");
    assert_eq!(shown(&people[1], 1).unwrap(), "Ann");
    assert_eq!(shown(&people[0], 1), None);
}

#[test]
fn a_message_that_is_sent_again_has_the_name_again_and_a_game_for_one_has_none() {
    let ann = called("Ann", 1);
    let first = invite(&ann, 1);
    assert_eq!(sent(ann.open(&stripped(&first))), first);
    assert_eq!(
        riders_of(&sent(called("Bob", 2).open(&sent(ann.start(&invitation(&ASTROLOGIC, 1)))))).len(),
        31
    );

    let mut hotseat = invitation(&WINDMILLS, 2);
    hotseat.mode = pbm::log::Mode::Hotseat;
    assert_eq!(riders_of(&sent(ann.start(&hotseat))), "");
    block_on(ann.player.set_own_name(" ")).unwrap();
    assert_eq!(sent(ann.open(&first)), stripped(&first));
}

#[test]
fn a_name_never_slips_to_another_key_or_game() {
    let first = invite(&called("Ann", 1), 1);
    let reply = sent(Person::with_key(2).play(&first, "E6"));
    let of_another_host = invite(&Person::with_key(3), 1);
    let of_another_game = invite(&Person::with_key(1), 2);
    for log in [&reply, &of_another_host, &of_another_game] {
        let (watcher, spliced) = (Person::with_key(9), format!("{log}{}", riders_of(&first)));
        assert_eq!(pasted(&spliced).warnings, []);
        watcher.open(&spliced).unwrap();
        assert_eq!([1, 2, 3].map(|number| shown(&watcher, number)), [None, None, None]);
    }
}

#[test]
fn a_name_that_i_gave_stays_and_a_second_key_with_a_known_name_is_someone_else() {
    let me = Person::with_key(9);
    me.open(&invite(&called("Ann", 1), 1)).unwrap();
    for (number, name) in [(2, "Ann"), (3, "ANN"), (4, "A\u{200b}nn"), (5, "Ann."), (6, "Ann\u{3164}")] {
        me.open(&invite(&called(name, number), 1)).unwrap();
        assert_eq!(shown(&me, number), someone_else(name, number));
    }
    assert_eq!(shown(&me, 1).unwrap(), "Ann");
    assert_eq!(block_on(me.player.find_player("ann")).unwrap().0, key(1).public());

    block_on(me.player.set_contact("Sis", key(1).public(), None)).unwrap();
    me.open(&invite(&called("Annie", 1), 2)).unwrap();
    assert_eq!(shown(&me, 1).unwrap(), "Sis");
    me.open(&invite(&called("sis", 7), 1)).unwrap();
    assert_eq!(shown(&me, 7), someone_else("sis", 7));
}

#[test]
fn a_name_changes_only_with_a_new_turn_against_me() {
    let (ann, bob) = (called("Anm", 1), Person::with_key(2));
    let first = invite(&ann, 1);
    let reply = sent(bob.play(&first, "E6"));
    block_on(ann.player.set_own_name("Ann")).unwrap();

    let passed_on = sent(ann.open(&first));
    let against_another = sent(ann.play(&sent(Person::with_key(3).play(&invite(&ann, 2), "E6")), "A6"));
    for text in [passed_on, against_another] {
        assert!(text.contains("/416e6e,"));
        bob.open(&text).unwrap();
        assert_eq!(shown(&bob, 1).unwrap(), "Anm");
    }
    bob.open(&sent(ann.play(&reply, "A6"))).unwrap();
    bob.open(&first).unwrap();
    assert_eq!(shown(&bob, 1).unwrap(), "Ann");
}

#[test]
fn an_import_hears_both_names_from_the_first_messages_and_is_no_news_the_second_time() {
    let people = [called("Ann", 1), called("Bob", 2)];
    let mut texts = vec![invite(&people[0], 1)];
    for (index, turn) in ["E6", "A6", "E1", "B3", "D2"].into_iter().enumerate() {
        texts.push(sent(people[1 - index % 2].play(&texts[index], turn)));
    }
    for count in [2, texts.len()] {
        let club = Person::new();
        let mailbox: Vec<&str> = texts[..count].iter().map(String::as_str).collect();
        club.import(&mailbox);
        assert_eq!([1, 2].map(|number| shown(&club, number).unwrap()), ["Ann", "Bob"]);
        assert_eq!(club.import(&mailbox).games[0].change, Change::Unchanged);
    }
}

#[test]
fn a_name_that_could_mislead_is_refused() {
    let ann = called("Ann", 1);
    let long = "n".repeat(41);
    let names =
        ["Y o u", "the bot", "...", "a\nb", "\u{202e}nnA", "Player b14862ef", "pbm1/x", "+rider/x", &long];
    for name in names {
        assert_eq!(block_on(ann.player.set_own_name(name)).unwrap_err().kind(), "usage", "{name}");
    }
    assert_eq!(block_on(ann.player.own_name()).unwrap().unwrap(), "Ann");
}

#[test]
fn two_keys_of_one_friend_have_one_name_and_one_row_until_they_are_parted() {
    let me = Person::with_key(9);
    for number in [1, 2] {
        let ann = called("Ann", number);
        let reply = sent(me.play(&invite(&ann, 1), "E6"));
        me.open(&sent(ann.play(&reply, "resign"))).unwrap();
    }
    let losses = |person: &Person| -> Vec<u32> {
        let listing = block_on(person.player.list()).unwrap();
        assert_eq!(listing.rivalries().len(), listing.standings_rows().len() - 1);
        listing.standings_rows().iter().map(|row| row.tally.lost).collect()
    };
    assert_eq!(losses(&me), [0, 1, 1]);

    block_on(me.player.add_key_of_friend("ann", key(2).public(), None)).unwrap();
    let elsewhere = Person::new();
    block_on(elsewhere.player.restore(block_on(me.player.backup()).unwrap().text.as_bytes())).unwrap();
    for person in [&me, &elsewhere] {
        assert_eq!(losses(person), [0, 2]);
        assert_eq!([1, 2].map(|number| shown(person, number).unwrap()), ["Ann", "Ann"]);
        assert_eq!(block_on(person.player.find_player("Ann")).unwrap().0, key(2).public());
    }

    block_on(me.player.set_contact("Cat", key(1).public(), None)).unwrap();
    block_on(elsewhere.player.remove_contact("Ann")).unwrap();
    assert_eq!([losses(&me), losses(&elsewhere)], [[0, 1, 1]; 2]);
    assert_eq!([1, 2].map(|number| shown(&me, number).unwrap()), ["Cat", "Ann"]);
}

#[cfg(feature = "unwrap")]
#[test]
fn the_address_of_an_invitation_lasts_beyond_my_answer() {
    let mail = format!(
        "From: ann@example.org\nMessage-ID: <1@example.org>\n\n{}\n",
        invite(&Person::with_key(1), 1)
    );
    let bob = Person::with_key(2);
    let answer = pbm::player::TurnRequest::typed("E6");
    let answered = block_on(bob.player.play(&bob.open(&mail).unwrap().delivery(), &answer));
    assert_eq!(bob.open(&sent(answered)).unwrap().opponent_address(), Some("ann@example.org"));
}

#[test]
fn the_line_before_a_link_tells_who_which_game_the_move_and_whose_turn() {
    let line = |answer: Answer, name| answer.unwrap().covered(name, "").trim_end().replace(" in the Sky", "");
    let (ann, bob) = (Person::with_key(1), Person::with_key(2));
    let started = sent(ann.start(&invitation(&WINDMILLS, 1)));
    assert_eq!(line(ann.open(&started), Some("Ann")), "Ann invited you to Windmills. Ann's turn.");
    let first = sent(ann.play(&started, "A1"));
    assert_eq!(line(ann.open(&first), None), "I played A1 in Windmills. Your turn.");
    let second = sent(bob.play(&first, "E6+offer"));
    assert_eq!(
        line(bob.open(&second), Some("Bob")),
        "Bob played E6 and offered a draw in Windmills. Your turn."
    );
    let third = sent(ann.play(&second, "A6"));
    assert_eq!(line(ann.take_back(&third, "A5"), None), "I asked to take back A6 in Windmills. You decide.");
    assert_eq!(line(bob.resign(&second), Some("Bob")), "Bob resigned Windmills. You won.");
}

#[test]
fn the_line_gives_way_where_it_alone_would_make_a_chat_fold_the_link() {
    let ann = Person::with_key(1);
    let opened = ann.open(&invite(&ann, 1)).unwrap();
    let link = |length: usize| format!("{:x<length$}", "https://example.org/#pbm1/");
    assert!(opened.covered(None, &link(470)).starts_with("Windmills in the Sky. Your turn.\n"));
    assert!([400, 600].iter().all(|&length| opened.covered(None, &link(length)).starts_with("I played A1")));
}
