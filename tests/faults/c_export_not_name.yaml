c: {export: "__declspec(dllexport)"}
