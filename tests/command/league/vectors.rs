//! A failure here is never mended by changing the frozen file.

use serde_json::Value;

use crate::common::home::Home;

fn vectors_with(key: &str) -> Vec<Value> {
    let files = [include_str!("../../frozen/leagues.json"), include_str!("../../frozen/league-seasons.json")];
    let mut all: Vec<Value> =
        files.into_iter().flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()).collect();
    all.retain(|vector| !vector[key].is_null());
    assert!(!all.is_empty());
    all
}

fn texts(vector: &Value) -> Vec<&str> {
    vector["texts"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// Gives each text to a run of its own, and returns the last report.
fn import_each<'a>(home: &Home, texts: impl IntoIterator<Item = &'a str>) -> Value {
    let reports = texts.into_iter().map(|text| home.feed(&["import", "-", "--json"], text.as_bytes()).json());
    reports.collect::<Vec<_>>().pop().unwrap()
}

#[test]
fn each_league_gives_its_table_in_either_order_and_at_once() {
    for vector in vectors_with("standings") {
        let (name, id) = (&vector["name"], vector["id"].as_str().unwrap());
        let [forwards, backwards, at_once] = [Home::new(), Home::new(), Home::new()];
        import_each(&forwards, texts(&vector));
        import_each(&backwards, texts(&vector).into_iter().rev());
        let table = at_once.json(&["league", "show", &texts(&vector).join("\n")]);
        assert_eq!(forwards.json(&["league", "show", id]), table, "{name}");
        assert_eq!(backwards.json(&["league", "show", id]), table, "{name}");

        assert_eq!(table["standings"], vector["standings"], "{name}");
        if vector["winners"].is_array() {
            assert_eq!(table["winners"], vector["winners"], "{name}");
        }
        let [expected, actual] = [&vector, &table].map(|it| it["pairings"].as_array().unwrap());
        assert_eq!(expected.len(), actual.len(), "{name}");
        for (expected, actual) in expected.iter().zip(actual) {
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(&actual[key], value, "{name}: {key} of pairing {}", expected["number"]);
            }
        }
    }
}

#[test]
fn each_bad_text_has_its_class_of_failure() {
    for vector in vectors_with("error") {
        let report = import_each(&Home::new(), texts(&vector));
        assert_eq!(report["problems"][0]["kind"], vector["error"], "{}: {report}", vector["name"]);
    }
}

#[test]
fn a_sign_up_gives_its_contact() {
    for vector in vectors_with("contact") {
        let home = Home::new();
        import_each(&home, texts(&vector));
        let contact = &home.json(&["contact"])["contacts"][0];
        assert_eq!(
            [&contact["name"], &contact["key"]],
            [&vector["contact"]["name"], &vector["contact"]["key"]]
        );
    }
}
