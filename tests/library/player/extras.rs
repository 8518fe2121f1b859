//! What is kept beside the records and the contacts.

use pbm::player::Storage;
use pollster::block_on;
use serde_json::{Value, json};

use crate::common::games::key;
use crate::common::person::*;

fn file(person: &Person, name: &str) -> Value {
    let bytes = block_on(person.player.storage().read(name)).unwrap();
    bytes.map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
}

fn edit(person: &Person, name: &str, change: impl Fn(&mut Value)) {
    let storage = person.player.storage();
    let mut value = file(person, name);
    change(&mut value);
    let old = block_on(storage.read(name)).unwrap();
    assert!(block_on(storage.replace(name, old.as_deref(), Some(value.to_string().as_bytes()))).unwrap());
}

fn bobs_address(person: &Person) -> Option<String> {
    block_on(person.player.contacts()).unwrap().email_of(key(2).public()).map(str::to_owned)
}

fn with_bobs_address() -> Person {
    let ann = Person::with_key(1);
    block_on(ann.player.set_contact("bob", key(2).public(), Some("bob@example.org"))).unwrap();
    ann
}

#[test]
fn an_address_that_only_the_settings_have_is_used_and_restored() {
    let ann = with_bobs_address();
    edit(&ann, "contacts.json", |contacts| drop(contacts.as_object_mut().unwrap().remove("emails")));
    edit(&ann, "settings.json", |settings| {
        *settings = json!({"format": 1, "emails": {key(2).public().to_string(): "bob@example.org"}});
    });
    assert_eq!(bobs_address(&ann).as_deref(), Some("bob@example.org"));

    let new_machine = Person::new();
    block_on(new_machine.player.restore(block_on(ann.player.backup()).unwrap().text.as_bytes())).unwrap();
    assert_eq!(bobs_address(&new_machine).as_deref(), Some("bob@example.org"));
}

#[test]
fn a_contact_that_is_removed_leaves_no_address() {
    let ann = with_bobs_address();
    block_on(ann.player.remove_contact("bob")).unwrap();
    block_on(ann.player.set_contact("bob", key(2).public(), None)).unwrap();
    assert_eq!(bobs_address(&ann), None);
}

#[test]
fn a_restore_adds_to_a_games_extras_and_replaces_none() {
    let (ann, _, log) = opened_draughtagons();
    let name = format!("extras/{}.json", pasted(&log).game.log().id());
    edit(&ann, &name, |extras| *extras = json!({"format": 1, "one": "old", "other": "old"}));
    ann.forget(&log).unwrap();
    let backup = block_on(ann.player.backup()).unwrap().text;
    edit(&ann, &name, |extras| *extras = json!({"format": 1, "one": "new"}));
    block_on(ann.player.restore(backup.as_bytes())).unwrap();
    assert_eq!(file(&ann, &name), json!({"format": 1, "one": "new", "other": "old"}));
}
