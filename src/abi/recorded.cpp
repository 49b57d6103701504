#include "abi/recorded.h"

#include "program/steps.h"

namespace ferrule::impl {

void import_operand(program::Recording* recording, const Where& where, const ferrule_tensor* tensor,
                    View& view, bool needs_data) {
  if (!is_recorded(sized(where, tensor))) {
    import_tensor(where, tensor, view, needs_data);
    if (recording != nullptr && (view.flags & FERRULE_SCALAR) == 0 &&
        (needs_data || tensor->data != nullptr))
      view = recording->capture(view, tensor->data);
    return;
  }
  ferrule_tensor plain = *tensor;
  plain.device_type -= FERRULE_RECORDED;
  if (plain.data == nullptr && !needs_data) return import_tensor(where, &plain, view, false);
  const uint32_t symbol = recording == nullptr ? 0 : recording->symbol_of(tensor->data);
  if (symbol == 0) {
    where.bad_value(
        "got a recorded value that has escaped from its function, or from its thread; it has no "
        "elements. Return it from the function instead");
  }
  const program::Value& value = recording->value_of(symbol);
  plain.buffer_bytes = value.bytes();
  import_tensor(where, &plain, view);
  if (view.dtype != value.dtype || view.device != value.device)
    where.bad_value("got a recorded value whose dtype or device has been changed");
  view = program::Ref(view, symbol, view.size() == 0 ? 0 : plain.offset);
}

void import_number(program::Recording* recording, const Where& where, const ferrule_tensor* tensor,
                   bool may_vary, Param& param) {
  const View number = import_operand(recording, where, tensor);
  if (number.rank() != 0 || !number.device.is_host())
    where.bad_value("got a tensor of shape ", number.shape, " on ", number.device,
                    ", expected a number");
  number.is_recorded() ? recording->set_param(where, number, may_vary, param)
                       : program::load_variable(number, param);
}

void export_result(program::Recording* recording, Array&& array, ferrule_tensor& tensor) {
  if (!array.is_recorded()) return export_tensor(std::move(array), tensor);
  void* const token = recording->token_of(array.symbol);
  const int64_t buffer_bytes = recording->value_of(array.symbol).bytes();
  const int64_t offset = program::Ref::offset_in_symbol(array);
  const uint32_t flags = array.flags & (FERRULE_READ_ONLY | FERRULE_SCALAR);
  export_tensor(std::move(array), tensor);
  tensor.flags = flags;
  tensor.data = token;
  tensor.buffer_bytes = buffer_bytes;
  tensor.offset = offset;
  tensor.device_type += FERRULE_RECORDED;
}

}  // namespace ferrule::impl
