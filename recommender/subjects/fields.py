"""Fields that go by many words. No reader's stars are enough to learn that ROS and LiDAR are one.

A field competes to be a subject like any single word. Whatever is not listed is still found, by
its own words. A word belongs here only if it means that field wherever it is used.
"""

_TABLE = """
3D printing: 3d-printing 3d-printer klipper voron gcode octoprint prusa openscad filament;
3D vision: nerf splatting 3dgs photogrammetry colmap sfm pointcloud point-cloud radiance;
AI and LLMs: ai llm llms gpt chatgpt openai ollama anthropic llama rag langchain claude gemini
    deepseek qwen agentic mcp 大模;
Android: android jetpack apk magisk xposed lsposed adb 安卓;
Apple platforms: ios swiftui xcode uikit watchos visionos appkit cocoapods;
Audio and music: audio music midi synthesizer synth vst daw spotify 音乐 音频;
AWS: aws cloudformation dynamodb ec2 eks cdk;
Azure: azure entra intune bicep;
Bioinformatics: bioinformatics genome genomic genomics rna dna protein sequencing fastq;
Blockchains: blockchain ethereum solidity web3 defi evm solana bitcoin nft;
Browser extensions: userscript userscripts tampermonkey webextension chrome-extension 油猴;
Command-line tools: cli tui terminal command-line commandline 终端;
Compilers: compiler compilers llvm interpreter bytecode jit mlir lexer;
Computer vision: computer-vision cvpr iccv eccv segmentation yolo yolov5 yolov8 opencv;
Containers: docker podman containerd container containers oci;
Cryptography: cryptography cryptographic zk zkp snark elliptic encryption post-quantum;
Data engineering: etl dbt airflow spark flink parquet iceberg lakehouse kafka duckdb;
Data science: pandas dataframe dataframes polars numpy scikit-learn statistics data-science;
Databases: database databases sql postgres postgresql mysql olap 据库 sqlite;
Deep learning: deep-learning pytorch tensorflow jax keras neural neurips iclr icml;
Embedded systems: esp32 esp8266 arduino stm32 microcontroller microcontrollers rp2040 rtos firmware
    pcb kicad;
Emulators: emulator emulators nes snes gameboy libretro retroarch;
Game development: gamedev game-development game-engine godot unity unity3d unreal bevy raylib;
GitHub Actions: github-actions github-action;
Graphics programming: vulkan opengl webgl webgpu wgpu shader shaders raytracing directx glsl;
Home automation: home-assistant homeassistant home-automation esphome zigbee hacs homekit;
Image generation: diffusion stable-diffusion sdxl comfyui controlnet text-to-image;
Infrastructure as code: terraform opentofu pulumi ansible iac terragrunt;
Interview preparation: interview interviews leetcode 面试;
Kubernetes: kubernetes k8s kubectl helm k3s gitops argocd kube;
Linux desktop: wayland hyprland gnome kde sway x11 gtk gtk4 compositor;
Minecraft: minecraft spigot bukkit;
Neovim: neovim nvim;
.NET: dotnet aspnetcore asp blazor nuget maui wpf avalonia;
Nix: nix nixos nixpkgs;
Node.js: node nodejs npm expressjs;
Note-taking: obsidian logseq note-taking zettelkasten pkm 笔记;
Observability: observability prometheus grafana opentelemetry exporter tracing monitoring;
Proxies and VPNs: vpn wireguard v2ray xray clash shadowsocks hysteria tailscale 翻墙 机场 代理;
React: react reactjs nextjs redux shadcn jsx;
Reverse engineering: reverse-engineering frida ghidra ida disassembler decompiler 逆向;
Robotics: robots robotic robotics ros ros2 slam lidar odometry lio imu inertial icra iros
    corl humanoid quadruped legged locomotion embodied vla vln gazebo mujoco uav;
Ruby on Rails: rails activerecord hotwire sidekiq;
Security: security pentest pentesting penetration exploit exploitation vulnerability cve osint
    vulnerabilities malware redteam infosec forensics ctf recon 漏洞 渗透;
Self-hosting: self-hosted selfhosted homelab;
Speech: speech tts asr whisper text-to-speech transcription 语音;
Trading: trading quant backtesting quantitative 量化;
Vue: vue vue3 vuejs nuxt nuxt3 pinia;
WebAssembly: webassembly wasm wasi;
Web scraping: scraper scraping crawler scrapy 爬虫;
"""
_ENTRIES = (entry.split(":") for entry in _TABLE.split(";")[:-1])
FIELDS = {name.strip(): tuple(terms.split()) for name, terms in _ENTRIES}


def field_named(words: str) -> str:
    """The field that these words name, as "ai" and "llms" do "AI and LLMs"; or else ""."""
    spelt = words.lower().replace("-", " ")
    for name in FIELDS:
        whole = name.lower().replace("-", " ")
        if spelt in (whole, *whole.split(" and ")):
            return name
    return ""
