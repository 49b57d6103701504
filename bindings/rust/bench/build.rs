fn main() {
    println!("cargo::rerun-if-changed=src/tiny.cpp");
    let headers = std::env::var("DEP_FERRULE_INCLUDE").expect("ferrule-sys names its headers");
    cc::Build::new().cpp(true).std("c++20").include(headers).file("src/tiny.cpp").compile("tiny");
}
