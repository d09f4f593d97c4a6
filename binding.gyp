{
  "targets": [
    {
      "target_name": "rigsmith",
      "sources": ["<!@(node scripts/core.mjs sources)", "native/bindings/addon.cc"],
      "include_dirs": ["<!@(node scripts/core.mjs includes)", "<!(node -p \"require('node-addon-api').include_dir\")"],
      "defines": [
        "NAPI_VERSION=8",
        "NAPI_CPP_EXCEPTIONS",
        "NODE_ADDON_API_DISABLE_DEPRECATED",
        "PACKAGE_VERSION=\"<!(node -p \"require('./package.json').version\")\""
      ],
      "cflags": ["-O3", "-fvisibility=hidden"],
      "cflags_c": ["<!@(node scripts/core.mjs flags)"],
      "cflags_cc!": ["-fno-exceptions"],
      "xcode_settings": {
        "GCC_ENABLE_CPP_EXCEPTIONS": "YES",
        "GCC_SYMBOLS_PRIVATE_EXTERN": "YES",
        "OTHER_CFLAGS": ["<!@(node scripts/core.mjs flags)"],
        "OTHER_CPLUSPLUSFLAGS": ["-std=c++17"]
      },
      "msvs_settings": {
        "VCCLCompilerTool": {"ExceptionHandling": 1, "AdditionalOptions": ["/std:c11", "/fp:precise"]}
      }
    }
  ]
}
