// Signatures that the crate sqisign-rs 0.6.1 made, for `bench` and `compare` to verify.
#include <isowalk/runtime/text.hpp>

#include "definition.hpp"

namespace isowalk::runtime::detail {
namespace {

struct Example {
  std::string_view set;
  const char *public_key, *message, *signature;
};

constexpr std::array examples{
    Example{"sqisign-128",
            "8949879f5fe6d1a157eb24683fcaf2506451ac2fa9e00a94865b5c27d2a7e27e7650412cd799af061aea8e205a79a8125173aeb2"
            "48d0c0eaa6972ad53a25c9b887bcdcaed3656a068cadbda8b0a3c8e5c42a07",
            "de35bd9a019aa193cf6b29",
            "7699ccb538a236c9346ed285008d5a056fbc846a974bce3f77f80bbfeedb38a9fe553ba0fd4891222bed60e6d8222b7a25640918"
            "ebc4741fafdd993508d5b6a2995aa4b11573a8637e6e26539850064c3d274c3bb0cc4fd72ee4a9358d5b9215bb191273838417a7"
            "64c4094ff2ea88fe9f62664f4dbd083ae17faff70e9c5ecd387ed53a2fd7d51cc0682920db5b62cee468d4b0eadacaaa3fbb7fa7"
            "3ca6e13801575930042390e4943e441e43c502fc71966e02821da1f172ee6f6fdf40d226e28be522ef6a1304"},
    Example{"sqisign-192",
            "6d92583af53781816925197fb29d5b67b873d76f32a08e29fc308dc532475f82a5c20d9aad6360cd038394e7d2535016bf457316"
            "4d81b0ce6c0ce677c918b200f75b0d68de379cacdc8fc3bd0ef8fbc557a534365d7db29e1d8ccd3d5ed8d6a72bf0ec4cdb4a6965"
            "d769432214e9252191edb6fe5c780a24c060f71620d9780102",
            "e62d547b6dce21e0367ec2",
            "5a27e7f169e5d7649f8ad5f3649d2a85eb3074665ffb1ccf60a5979f1de9ab66f307c84803e5ce43ab49e3ad8e5c27296bb3c34a"
            "23f3785b5a40910a1f49ae00d6dcc563abdbebc94cd6186a7b359f6fa0fb3a38860325d5ced81a587ee4b23fc02605604677f451"
            "c12d386b08b29de8566518ccc143ed31dbeaa9b8566a8e011d02b24181b50666d14c6bafb2e56a69ab00a7776a885b699e42db78"
            "73dab4ef3c8bd6470116b1f7310b0fdaed6241ac10409202dcffbf220de69bacd97875bc90e87af77005e456254e6f85790ddbfa"
            "4ff96bcfeeab369dbef12040a8cc0c5fd45935fe9c834b01728d93865cfc9737b971eef5437eabc961a748dc9fdf70dc10858db2"
            "eac159a8f09fcb0d6984d30c94c31e8f529c2768ac860c556d45f31632842aa94aa0f0efb7ae5a88c993d82a0208"},
    Example{"sqisign-256",
            "d7f2208d1415764c27bfdb8f2255be6cfdd97507bdfce591c851b328e1836fc60aac174834f0a468ff5d9bb150d4fb6c6f587646"
            "ead4af0c32ba9dd1445064a0fb2542b76fc6196f26ba73721133a455382ede103d7fa8ea8fd93e780fc45811d0366c0ea3f284f8"
            "557cd23c464db7f4a506fe4b96a11a4fd2bfe3a5ff7675e2b1236d5a2863e199652c196c72823659d7f2757f3a43e08cc79f3b81"
            "d439246351e3cd2457dc8b0e25",
            "b80eccb8ec763f69a35b49",
            "8ebead5b1a8c433a720f609774d690f833ea6caf077bb31ed971603bfe4ee391245759396e3536621ed41b8b81f58906132c61ec"
            "2762ae736c8b6b1e7655bba418725909453b7bd4b29096130fe86543de6dae046912488d18301511b84d12750ef8d139ad2b2483"
            "81dd584b7e02048a176d14b7cf33e8a83b52eb5dd87f87dc7563fef43a9fe9123d3df5fb2e9406b4e6efdbf2a7f50799b6048e63"
            "bb8a5a02f541d34cb08bf30d0dac47c449c797972c1d8460fd0f5648fb3a8e9126e9a6bb65fff767248b4fb278e5950a5ec3be75"
            "1f05d96b17176399595d01cd14140c5c96ea52b83247bf1d9028202968447eb6e6b85ff9ba8a7965b427d513e7dedac6bea553bc"
            "c98e47ee1c8a936a9f03a57afeeec315091cff091d98d839147276081c109e09918f226cee863d2d615eeb0576f7bfb80778f63f"
            "f94523bb164125620362fd53841a3386e66d60f7fc663c4770458a58f8656d26bf331b9236ae0c71393e316b240649f51afbee3e"
            "ef37a62dfb140700dfba53c6b2c43ec5b9a685c07948053007a995bd93cef3178594b39f5a51a8c80b02"},
};

}  // namespace

SignedMessage sqisign_example(const SqisignSet& set) {
  const Example& example = *std::ranges::find(examples, set.name, &Example::set);
  const auto bytes = [](const char* hex) { return parse_hex(hex, "an example"); };
  return {bytes(example.public_key), bytes(example.message), {bytes(example.signature)}};
}

}  // namespace isowalk::runtime::detail
