// The Node-API addon. It only marshals: js/backends/core.ts describes what it exports.
#include <napi.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "rigsmith.h"

namespace {

// One for each JavaScript thread.
struct Instance {
  rs_engine *engine = rs_engine_create(nullptr);
  std::vector<const float *> columns;
  Napi::Reference<Napi::Value> held_bindings;  // Keeps the next two valid.
  const rs_binding *bindings = nullptr;
  uint32_t binding_room = 0;
  Instance() = default;
  Instance(const Instance &) = delete;
  Instance &operator=(const Instance &) = delete;
  ~Instance() { rs_engine_destroy(engine); }
};

Instance &InstanceOf(const Napi::CallbackInfo &info) { return *static_cast<Instance *>(info.Data()); }

template <typename T>
struct Argument {
  T value;
  explicit Argument(Napi::Value given) : value(static_cast<T>(given.As<Napi::Number>())) {}
  T Get() const { return value; }
};

template <>
struct Argument<const char *> {
  std::array<char, 512> short_value;
  std::string long_value;
  explicit Argument(Napi::Value given) {
    size_t length = 0;
    napi_status status =
        napi_get_value_string_utf8(given.Env(), given, short_value.data(), short_value.size(), &length);
    // It stops before a character that does not fit, which has up to four bytes.
    if (status != napi_ok || length + 5 > short_value.size()) long_value = given.As<Napi::String>().Utf8Value();
  }
  const char *Get() const { return long_value.empty() ? short_value.data() : long_value.c_str(); }
};

template <typename... Parameters, size_t... Index>
rs_status Invoke(rs_status (*function)(rs_engine *, Parameters...), const Napi::CallbackInfo &info,
                 std::index_sequence<Index...> /*unused*/) {
  return function(InstanceOf(info).engine, Argument<Parameters>(info[Index]).Get()...);
}

template <typename... Parameters>
constexpr auto IndexesOf(rs_status (* /*function*/)(rs_engine *, Parameters...)) {
  return std::index_sequence_for<Parameters...>();
}

// Binds a function of rigsmith.h whose parameters are all numbers and strings.
template <auto Function>
Napi::Value Plain(const Napi::CallbackInfo &info) {
  return Napi::Number::New(info.Env(), Invoke(Function, info, IndexesOf(Function)));
}

template <typename T>
struct Items {
  T *data;
  uint32_t length;
};

template <typename T>
Items<T> ItemsOf(Napi::Value value, napi_typedarray_type wanted) {
  napi_typedarray_type type = wanted;
  size_t length = 0;
  void *data = nullptr;
  napi_status status = napi_get_typedarray_info(value.Env(), value, &type, &length, &data, nullptr, nullptr);
  if (status != napi_ok || type != wanted || length > UINT32_MAX) {
    throw Napi::TypeError::New(value.Env(), "Wrong typed array");
  }
  return {static_cast<T *>(data), static_cast<uint32_t>(length)};
}

Items<float> FloatsOf(Napi::Value value) { return ItemsOf<float>(value, napi_float32_array); }
int32_t IntegerOf(Napi::Value value) { return value.As<Napi::Number>().Int32Value(); }

// Reads the arguments (handle, bindings, count, columns).
rs_inputs InputsOf(const Napi::CallbackInfo &info, uint32_t rows) {
  auto words = ItemsOf<uint32_t>(info[1], napi_uint32_array);
  auto count = static_cast<uint32_t>(IntegerOf(info[2]));
  if (count > words.length / 3) throw Napi::RangeError::New(info.Env(), "Too few bindings");
  std::vector<const float *> &columns = InstanceOf(info).columns;
  columns.clear();
  uint32_t column_count = info[3].As<Napi::Array>().Length();
  for (uint32_t i = 0; i < column_count; i++) {
    auto column = FloatsOf(info[3].As<Napi::Array>().Get(i));
    if (column.length < rows) throw Napi::RangeError::New(info.Env(), "A column is too short");
    columns.push_back(column.data);
  }
  return {reinterpret_cast<const rs_binding *>(words.data), count, columns.data(), column_count};
}

Napi::Value Reply(const Napi::CallbackInfo &info) {
  const rs_engine *engine = InstanceOf(info).engine;
  return Napi::String::New(info.Env(), rs_reply(engine), rs_reply_length(engine));
}

Napi::Value Put(const Napi::CallbackInfo &info) {
  auto bytes = ItemsOf<uint8_t>(info[5], napi_uint8_array);
  return Napi::Number::New(
      info.Env(), rs_project_put(InstanceOf(info).engine, IntegerOf(info[0]), Argument<const char *>(info[1]).Get(),
                                 Argument<const char *>(info[2]).Get(), IntegerOf(info[3]), IntegerOf(info[4]),
                                 bytes.data, bytes.length));
}

// Finding the bytes of a typed array takes as long as most expressions, so those of single evaluations are found once.
Napi::Value HoldBindings(const Napi::CallbackInfo &info) {
  Instance &instance = InstanceOf(info);
  auto words = ItemsOf<uint32_t>(info[0], napi_uint32_array);
  instance.held_bindings = Napi::Persistent(info[0]);
  instance.bindings = reinterpret_cast<const rs_binding *>(words.data);
  instance.binding_room = words.length / 3;
  return {};
}

Napi::Value EvaluateHeld(const Napi::CallbackInfo &info) {
  const Instance &instance = InstanceOf(info);
  rs_inputs inputs = {instance.bindings, static_cast<uint32_t>(IntegerOf(info[1])), nullptr, 0};
  if (inputs.binding_count > instance.binding_room) throw Napi::RangeError::New(info.Env(), "Too few bindings");
  return Napi::Number::New(info.Env(), rs_evaluate(instance.engine, IntegerOf(info[0]), &inputs));
}

Napi::Value EvaluateBatch(const Napi::CallbackInfo &info) {
  auto results = FloatsOf(info[4]);
  rs_inputs inputs = InputsOf(info, results.length);
  return Napi::Number::New(info.Env(), rs_evaluate_batch(InstanceOf(info).engine, IntegerOf(info[0]), &inputs,
                                                         results.data, results.length));
}

Napi::Value Sample(const Napi::CallbackInfo &info) {
  auto times = FloatsOf(info[4]);
  auto poses = FloatsOf(info[5]);
  rs_inputs inputs = InputsOf(info, times.length);
  return Napi::Number::New(info.Env(), rs_sample(InstanceOf(info).engine, IntegerOf(info[0]), &inputs, times.data,
                                                 times.length, poses.data, poses.length));
}

Napi::Value Pose(const Napi::CallbackInfo &info) {
  auto poses = FloatsOf(info[2]);
  return Napi::Number::New(info.Env(), rs_simulation_pose(InstanceOf(info).engine, IntegerOf(info[0]),
                                                          IntegerOf(info[1]), poses.data, poses.length));
}

Napi::Value ReadExport(const Napi::CallbackInfo &info) {
  auto bytes = ItemsOf<uint8_t>(info[1], napi_uint8_array);
  return Napi::Number::New(info.Env(),
                           rs_export_read(InstanceOf(info).engine, IntegerOf(info[0]), bytes.data, bytes.length));
}

constexpr std::pair<const char *, Napi::Value (*)(const Napi::CallbackInfo &)> FUNCTIONS[] = {
    {"reply", Reply},
    {"put", Put},
    {"holdBindings", HoldBindings},
    {"evaluateHeld", EvaluateHeld},
    {"evaluateBatch", EvaluateBatch},
    {"sample", Sample},
    {"readExport", ReadExport},
    {"pose", Pose},
#define PLAIN(function) \
  { #function, Plain < function> }
    PLAIN(rs_release),
    PLAIN(rs_list_rules),
    PLAIN(rs_nearest),
    PLAIN(rs_project_open),
    PLAIN(rs_project_remove),
    PLAIN(rs_project_check),
    PLAIN(rs_project_configuration),
    PLAIN(rs_project_baselines),
    PLAIN(rs_configuration_schema),
    PLAIN(rs_project_clips),
    PLAIN(rs_project_rigs),
    PLAIN(rs_project_bake),
    PLAIN(rs_project_look),
    PLAIN(rs_rig_reference),
    PLAIN(rs_rig_ease),
    PLAIN(rs_clip_open),
    PLAIN(rs_expression_open),
    PLAIN(rs_describe),
    PLAIN(rs_input),
    PLAIN(rs_string_bits),
    PLAIN(rs_notices),
    PLAIN(rs_list_players),
    PLAIN(rs_project_playables),
    PLAIN(rs_project_graph),
    PLAIN(rs_simulation_open),
    PLAIN(rs_simulation_describe),
    PLAIN(rs_simulation_set_number),
    PLAIN(rs_simulation_set_text),
    PLAIN(rs_simulation_do),
    PLAIN(rs_simulation_step),
    PLAIN(rs_simulation_find_bone),
    PLAIN(rs_simulation_playing),
    PLAIN(rs_simulation_state),
    PLAIN(rs_simulation_events),
    PLAIN(rs_simulation_summary),
    PLAIN(rs_simulation_scenario),
    PLAIN(rs_scenario_describe),
    PLAIN(rs_scenario_test),
    PLAIN(rs_scenario_blame_pack),
    PLAIN(rs_export_datapack),
    PLAIN(rs_project_broken),
    PLAIN(rs_project_images),
    PLAIN(rs_export_bedrock),
    PLAIN(rs_moves_reference),
    PLAIN(rs_moves_schema),
    PLAIN(rs_moves_eval),
    PLAIN(rs_moves_migrate),
    PLAIN(rs_moves_edit),
    PLAIN(rs_project_compat_form),
    PLAIN(rs_project_explain),
    PLAIN(rs_export_moves),
    PLAIN(rs_export_reads),
    PLAIN(rs_export_changes),
};

Napi::Object Init(Napi::Env env, Napi::Object exports) {
  auto *instance = new Instance();
  env.SetInstanceData(instance);
  if (instance->engine == nullptr) throw Napi::Error::New(env, "There is not enough memory");
  for (const auto &[name, function] : FUNCTIONS) exports.Set(name, Napi::Function::New(env, function, name, instance));
#ifdef PACKAGE_VERSION
  // The plugin finds an addon that was put there by hand, and takes only one of its own version.
  exports.Set("version", PACKAGE_VERSION);
#endif
  return exports;
}

}  // namespace

NODE_API_MODULE(rigsmith, Init)
